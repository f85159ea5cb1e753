import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { FIELDS } from '@/lib/scenario/fields';
import { LIMITS } from '@/lib/scenario/limits';
import { formatTypedNumber, parseTypedNumber, readField } from '@/lib/scenario/typed-number';

describe('parseTypedNumber', () => {
  it.each([
    ['3B', 3e9],
    ['3.5 billion', 3.5e9],
    ['1.1k', 1100],
    ['$5.01', 5.01],
    ['1,850', 1850],
    ['1,234,567.5', 1234567.5],
    ['2,5', 2.5],
    ['2,5B', 2.5e9],
    ['0,850', 0.85],
    ['1.234,5', 1234.5],
    ['1.000.000', 1e6],
    ['10,00,000', 1e6],
    ['1\u202f850', 1850],
    ["1'850", 1850],
    ['1e9', 1e9],
    ['.5', 0.5],
    ['5.', 5],
    ['−4', -4],
    ['１２', 12],
  ])('reads %s', (text, value) => expect(parseTypedNumber(text)).toBe(value));

  it.each(['', 'abc', '3x', '1.2.3', '1,2,3', '1 2', '.', 'Infinity', 'NaN', '0x10', '1e999', '5constructor'])(
    'refuses %j',
    (text) => expect(parseTypedNumber(text)).toBeNull(),
  );

  it('reads back whatever a field shows', () => {
    const values = fc
      .tuple(fc.integer({ min: 1, max: 999_999 }), fc.integer({ min: -6, max: 9 }))
      .map(([a, b]) => Number(`${a}e${b}`));
    fc.assert(fc.property(values, (value) => parseTypedNumber(formatTypedNumber(value)) === value));
  });
});

describe('readField', () => {
  it.each([
    ['500 ms', { limit: LIMITS.ttftMs, unit: 'ms' }, { value: 500 }],
    ['7%', { limit: FIELDS.fleet.headroom.limit, unit: '%' }, { value: 0.07 }],
    ['95', { limit: FIELDS.fleet.headroom.limit, unit: '%' }, { error: 'Must be from 0 to 90.' }],
    [' ', { limit: LIMITS.inputTokens }, { error: 'Enter a number from 1 to 10M.' }],
    ['-1', { limit: LIMITS.inputTokens }, { error: 'Must be from 1 to 10M.' }],
    ['1.5', { limit: FIELDS.fleet.minReplicas.limit }, { error: 'Must be a whole number.' }],
  ])('reads %j', (text, rules, result) => expect(readField(text, rules)).toEqual(result));
});
