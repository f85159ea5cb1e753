import { expect, test } from 'vitest';
import { decimalMarkOf, parseQuantity } from '@/lib/import/numbers';

test.each([
  ['1,850.5', null, 1850.5],
  ['1.850,5', null, 1850.5],
  ['1\u202f850,5', null, 1850.5],
  ["1'850", null, 1850],
  ['1,850', '.', 1850],
  ['1,850', ',', 1.85],
  ['0,125', null, 0.125],
  ['1.5k', null, 1500],
  ['3M', null, 3e6],
  ['2,5 million tokens', null, 2.5e6],
  ['40 t/s', null, 40],
  ['40 ms', null, 40],
  ['1.2E+03', null, 1200],
  ['１２', null, 12],
])('reads %s with the mark %s as %d', (cell, mark, value) => {
  expect(parseQuantity(cell, mark).value).toBe(value);
});

test.each(['1,850', '1.850', '1.2.3', '12,34,5', 'about 5', '1e999'])('refuses %s', (cell) => {
  expect(() => parseQuantity(cell, null)).toThrow(cell);
});

test('takes the decimal mark from the other figures', () => {
  expect(decimalMarkOf([['1.850'], ['2,5']])).toBe(',');
  expect(decimalMarkOf([['650', '1,850']])).toBe('.');
  expect(decimalMarkOf([['1,850', '2,400']])).toBeNull();
  expect(decimalMarkOf([['2.5', '2,5']])).toBeNull();
});
