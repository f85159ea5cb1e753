import publishedFile from '../../data/published-precisions.json';
import type { Precision } from './precision';
import type { Model } from './schema';

/** A summary of `data/launch-recipes.json`, which is too large for the first page load. */
const PUBLISHED = new Map(Object.entries(publishedFile as Record<string, Precision[]>));

/** Widest first. A user's own model is known only in the precision that it came in. */
export const publishedPrecisionsOf = ({ id, nativePrecision = 'bf16' }: Model): readonly Precision[] =>
  PUBLISHED.get(id) ?? [nativePrecision];

/** There is a checkpoint to download, or one in BF16, which an engine can turn into FP8 as it loads. */
export function isObtainable(model: Model, precision: Precision): boolean {
  const published = publishedPrecisionsOf(model);
  return published.includes(precision) || (precision === 'fp8' && published.includes('bf16'));
}
