import { expect, test } from 'vitest';
import { modelById } from '@/lib/catalog/catalog';
import { publishedPrecisionsOf } from '@/lib/catalog/checkpoints';

test("a catalogue model has its published precisions, and a user's own only the one that it came in", () => {
  const model = modelById('deepseek-r1');
  expect(publishedPrecisionsOf(model)).toEqual(['fp8', 'fp4', 'int4']);
  expect(publishedPrecisionsOf({ ...model, id: 'custom', nativePrecision: 'int4' })).toEqual(['int4']);
});
