import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson } from '@/lib/base/json';

test('plain JSON reads as the built-in parser reads it', () => {
  fc.assert(
    fc.property(fc.json({ maxDepth: 4 }), (json) => {
      expect(parseJson(`${json} // a comment`)).toEqual(JSON.parse(json));
    }),
  );
});

test.each([
  '{"a": [1, 2,], /* why */ "b": "NaN // ```",}',
  '```json\n{"a": [1, 2],\n\u00a0"b": "NaN // ```"}\n```',
  '\ufeff{"a": [1, 2], // the 5" one\r\n"b": "NaN // ```"}',
])('%j reads like the clean text', (text) => {
  expect(parseJson(text, { allowNonFinite: true })).toEqual({ a: [1, 2], b: 'NaN // ```' });
});

test("Python's non-finite numbers are null only where the caller asks", () => {
  expect(parseJson('[NaN, Infinity,-Infinity]', { allowNonFinite: true })).toEqual([null, null, null]);
  expect(() => parseJson('[\nNaN]')).toThrow('"NaN" is not valid on line 2');
});

test.each([
  ['{"a": 1\n"b": 2}', 'a comma is missing on line 2'],
  ['{"a": 1,\n"b":', 'a value is missing on line 2'],
  ['{\n\n“a”: 1}', /straight quotes.* on line 3/],
  ['{}\n{}', 'more text follows the end on line 2'],
  ['['.repeat(100_000), 'deeper than the limit of 64 levels on line 1'],
])('fault %# names its cause and line', (text, message) => {
  expect(() => parseJson(text)).toThrow(message);
});

test('a __proto__ key is an ordinary key', () => {
  expect(Object.keys(parseJson('{"__proto__": {"a": 1},}') as object)).toEqual(['__proto__']);
});
