import publishersFile from '../../data/published-precisions.json';
import { PRECISIONS, type Precision } from './precision';
import type { Model } from './schema';

type Publishers = Partial<Record<Precision, 'maker' | 'other'>>;

/** A summary of `data/launch-recipes.json`, which is too large for the first page load. */
const PUBLISHERS = new Map(Object.entries(publishersFile as Record<string, Publishers>));

const publishersOf = ({ id, nativePrecision = 'bf16' }: Model): Publishers =>
  PUBLISHERS.get(id) ?? { [nativePrecision]: 'maker' };

/** Widest first. A user's own model is known only in the precision that it came in. */
export const publishedPrecisionsOf = (model: Model): Precision[] =>
  PRECISIONS.filter((precision) => precision in publishersOf(model));

export const hasMakersFp8 = (model: Model): boolean => publishersOf(model).fp8 === 'maker';
