import { expect, test } from 'vitest';
import { modelById } from '@/lib/catalog/catalog';
import { hasMakersFp8, publishedPrecisionsOf } from '@/lib/catalog/checkpoints';

test.each([
  ['llama-3.1-8b', ['bf16', 'fp8', 'fp4', 'int4'], false],
  ['llama-3.1-405b', ['bf16', 'fp8', 'int4'], true],
  ['gpt-oss-120b', ['fp4'], false],
  ['deepseek-r1', ['fp8', 'fp4', 'int4'], true],
])('%s is published in %j; FP8 from its maker: %s', (id, precisions, isMakers) => {
  expect(publishedPrecisionsOf(modelById(id))).toEqual(precisions);
  expect(hasMakersFp8(modelById(id))).toBe(isMakers);
});

test("a user's own model has only the precision that it came in", () => {
  const own = { ...modelById('qwen3-32b'), id: 'custom', nativePrecision: 'int4' } as const;
  expect(publishedPrecisionsOf(own)).toEqual(['int4']);
  expect(hasMakersFp8(own)).toBe(false);
});
