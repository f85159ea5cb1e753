import { groupBy, minBy } from '@/lib/base/collections';
import { sum } from '@/lib/base/statistics';
import { engineById, gpuById, modelById, sourceById } from '@/lib/catalog/catalog';
import { precisionName } from '@/lib/catalog/precision';
import type { Curve } from '@/lib/catalog/schema';
import { isFlagged } from '@/lib/options/evidence';
import { timeOf } from '@/lib/performance/choose-curve';
import { isSpeculative } from '@/lib/performance/server';
import { describeShape } from '@/lib/wording/option';

const MAX_LISTED = 24;

const LAYOUTS = {
  'tensor-parallel': 'Tensor parallel',
  'dp-attention': 'DP attention',
  disaggregated: 'Split prefill and decode',
};

interface Filter {
  /** Its name in the address. */
  key: string;
  label: string;
  read(curve: Curve): [id: string, name: string];
}

const FILTERS: Filter[] = [
  { key: 'engine', label: 'Engine', read: ({ engine }) => [engine, engineById(engine).name] },
  { key: 'gpu', label: 'GPU', read: ({ gpu }) => [gpu, gpuById(gpu).name] },
  { key: 'gpus', label: 'GPUs per replica', read: ({ gpus }) => [`${gpus}`, `${gpus}`] },
  { key: 'precision', label: 'Precision', read: ({ precision }) => [precision, precisionName(precision)] },
  {
    key: 'tokens',
    label: 'Tokens per request',
    read: (curve) => [`${curve.inputTokens}-${curve.outputTokens}`, describeShape(curve)],
  },
  { key: 'layout', label: 'Layout', read: ({ layout = 'tensor-parallel' as const }) => [layout, LAYOUTS[layout]] },
  {
    key: 'speculative',
    label: 'Speculative decoding',
    read: (curve) => (isSpeculative(curve) ? ['yes', 'Yes'] : ['no', 'No or unstated']),
  },
  { key: 'source', label: 'Source', read: ({ source }) => [source, sourceById(source).name] },
];

type Wanted = [filter: Filter, id: string][];

/** A readable first view: the conditions under which the most engines ran the most points. */
function openingFilters(curves: readonly Curve[]): Wanted {
  const shared = FILTERS.filter(({ key }) => key !== 'engine');
  const conditionsOf = (curve: Curve): Wanted => shared.map((filter) => [filter, filter.read(curve)[0]]);
  const trusted = curves.filter((curve) => !isFlagged(curve, modelById(curve.model)));
  const groups = groupBy(trusted, (curve) => shared.map(({ read }) => read(curve)[0]).join());
  const richest = minBy(groups.values(), (same) => [
    -Math.min(2, new Set(same.map(({ engine }) => engine)).size),
    -sum(same.map(({ points }) => points.length)),
  ]);
  return richest ? conditionsOf(richest[0]) : [];
}

const naturally = new Intl.Collator('en', { numeric: true }).compare;

/** A range of concurrency. Null leaves an end open. */
export interface Loads {
  from: number | null;
  to: number | null;
}

function withinLoads(curve: Curve, { from, to }: Loads): Curve {
  const points = curve.points.filter(
    ({ concurrency }) => concurrency >= (from ?? 0) && concurrency <= (to ?? Infinity),
  );
  return { ...curve, points };
}

export type View = ReturnType<typeof viewOf>;

/**
 * What an address shows of a model's curves. Filters apply in the address's order, and one that would leave nothing is
 * cleared. So the latest choice, which comes first, always shows something. An empty value means all.
 */
export function viewOf(all: readonly Curve[], asked: [key: string, id: string][], loads: Loads) {
  const given = asked.flatMap(([key, id]): Wanted => FILTERS.filter((f) => f.key === key).map((f) => [f, id]));
  const chosen = new Map<Filter, string>();
  const cleared: string[] = [];
  let curves = all;
  for (const [filter, id] of given.length > 0 ? given : openingFilters(all)) {
    if (!id) continue;
    const matching = curves.filter((curve) => filter.read(curve)[0] === id);
    if (matching.length === 0) {
      cleared.push(filter.label);
      continue;
    }
    curves = matching;
    chosen.set(filter, id);
  }
  curves = curves.map((curve) => withinLoads(curve, loads)).filter(({ points }) => points.length > 0);
  return {
    filters: FILTERS.map((filter) => ({
      key: filter.key,
      label: filter.label,
      value: chosen.get(filter) ?? '',
      choices: [...new Map(all.map(filter.read))]
        .map(([id, name]) => ({ id, name }))
        .sort((a, b) => naturally(a.name.replaceAll(',', ''), b.name.replaceAll(',', ''))),
    })),
    cleared,
    matches: curves.length,
    // Lines before lone points, and the newest first.
    curves: curves
      .toSorted((a, b) => Number(b.points.length > 2) - Number(a.points.length > 2) || timeOf(b) - timeOf(a))
      .slice(0, MAX_LISTED),
  };
}
