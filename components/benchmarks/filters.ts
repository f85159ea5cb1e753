import { groupBy, minBy } from '@/lib/base/collections';
import { sum } from '@/lib/base/statistics';
import { engineById, gpuById, modelById, sourceById } from '@/lib/catalog/catalog';
import { precisionName } from '@/lib/catalog/precision';
import type { Curve } from '@/lib/catalog/schema';
import { isFlagged } from '@/lib/options/evidence';
import { describeShape } from '@/lib/wording/option';

/** Each filter's choices are the words that `read` gives for the model's curves. */
export const FILTERS = [
  { label: 'Engine', read: (curve: Curve) => engineById(curve.engine).name },
  { label: 'GPU', read: (curve: Curve) => gpuById(curve.gpu).name },
  { label: 'GPUs a replica', read: (curve: Curve) => String(curve.gpus) },
  { label: 'Precision', read: (curve: Curve) => precisionName(curve.precision) },
  { label: 'Request shape', read: (curve: Curve) => describeShape(curve) },
  { label: 'Source', read: (curve: Curve) => sourceById(curve.source).name },
] as const;

type FilterLabel = (typeof FILTERS)[number]['label'];
export type Chosen = Partial<Record<FilterLabel, string | null>>;

export const matches = (curve: Curve, chosen: Chosen): boolean =>
  FILTERS.every(({ label, read }) => !chosen[label] || chosen[label] === read(curve));

/** A readable first view: the conditions under which the most engines ran the most points. */
export function openingFilters(curves: readonly Curve[]): Chosen {
  const conditionsOf = (curve: Curve): Chosen =>
    Object.fromEntries(
      FILTERS.filter(({ label }) => label !== 'Engine' && label !== 'Source').map(({ label, read }) => [
        label,
        read(curve),
      ]),
    );
  const trusted = curves.filter((curve) => !isFlagged(curve, modelById(curve.model)));
  const richest = minBy(groupBy(trusted, (curve) => JSON.stringify(conditionsOf(curve))).values(), (same) => [
    -Math.min(2, new Set(same.map(({ engine }) => engine)).size),
    -sum(same.map(({ points }) => points.length)),
  ]);
  return richest ? conditionsOf(richest[0]) : {};
}
