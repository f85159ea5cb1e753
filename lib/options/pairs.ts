import { oncePer } from '../base/cache';
import { canonicalJson, groupBy, minBy } from '../base/collections';
import { MS_PER_DAY } from '../base/units';
import { sourceById } from '../catalog/catalog';
import type { Curve } from '../catalog/schema';
import { isAllAtOnce, isCheck, isOwn, preferredCurve, shapeRatio, timeOf } from '../performance/choose-curve';
import { throughputAt } from '../performance/interpolate';
import { loadPointsOf } from '../performance/load-points';
import type { LoadSpan } from '../performance/operating-point';
import type { Layout } from '../performance/server';
import { isSpeculative } from '../performance/server';

const MAX_DAYS_APART = 45;
/** A shorter prompt measures decode alone, and says nothing about prefill. */
const LEAST_TELLING_PROMPT_TOKENS = 128;
/** Two runs never come out at exactly the same mean lengths. */
const SAME_SHAPE_RATIO = 1.1;

/** Such a pair's winner also won on another GPU in 34 of 50 cases. Wins less losses leave this much of its gap. */
export const GAP_KEPT_ON_ANOTHER_GPU = (34 - 16) / 50;

/** Two engines or more, measured like for like: the only evidence that may rank them. */
export interface Pair {
  /** One for each engine. The first stands for the conditions that all share. */
  runs: [Curve, ...Curve[]];
  /** The loads that all reached. Null for all-at-once runs, which have one load. */
  span: LoadSpan | null;
  /** The date of the newest pair of the same source on the same GPU, in milliseconds. */
  sourceTime: number;
  weakness: 'all-at-once' | 'short-prompts' | null;
}

function areAlike(first: Curve, other: Curve): boolean {
  if (shapeRatio(other, first) > SAME_SHAPE_RATIO) return false;
  if (!first.date || !other.date) return isOwn(first);
  const daysLater = (timeOf(other) - timeOf(first)) / MS_PER_DAY;
  return daysLater >= 0 && daysLater <= MAX_DAYS_APART;
}

function pairFrom(first: Curve, curves: readonly Curve[]): Pair[] {
  const rivals = curves.filter((curve) => curve.engine !== first.engine && areAlike(first, curve));
  if (rivals.length === 0) return [];
  const runs: Pair['runs'] = [
    first,
    ...[...groupBy(rivals, ({ engine }) => engine).values()].flatMap((same) => preferredCurve(same) ?? []),
  ];
  const sourceTime = Math.max(...runs.map(timeOf));
  if (isAllAtOnce(first)) return [{ runs, span: null, sourceTime, weakness: 'all-at-once' }];
  const from = Math.max(...runs.map((run) => loadPointsOf(run)[0]?.concurrency ?? Infinity));
  const to = Math.min(...runs.map((run) => loadPointsOf(run).at(-1)?.concurrency ?? 0));
  const weakness = first.inputTokens < LEAST_TELLING_PROMPT_TOKENS ? 'short-prompts' : null;
  return from <= to ? [{ runs, span: { from, to }, sourceTime, weakness }] : [];
}

const conditionsOf = (curve: Curve): string =>
  [
    curve.source,
    curve.model,
    curve.precision,
    curve.gpu,
    curve.gpus,
    canonicalJson([curve.layout, curve.disaggregated, isSpeculative(curve)]),
    curve.tuning,
    curve.allAtOnceRequests,
    curve.sharedPrefixShare ?? 0,
  ].join(' ');

/** Every pair among some curves, at any precision. */
export const pairsIn = oncePer((curves: readonly Curve[]): Pair[] => {
  const ranking = curves.filter((curve) => (isOwn(curve) ? !isCheck(curve) : sourceById(curve.source).ranksEngines));
  const pairs = [...groupBy(ranking, conditionsOf).values()].flatMap((same) =>
    same.flatMap((run) => pairFrom(run, same)),
  );
  return [...groupBy(pairs, ({ runs: [run] }) => `${run.source} ${run.precision} ${run.gpu}`).values()].flatMap(
    (same) => {
      const sourceTime = Math.max(...same.map((pair) => pair.sourceTime));
      return same.map((pair) => ({ ...pair, sourceTime }));
    },
  );
});

export interface Interest {
  shape: { inputTokens: number; outputTokens: number };
  gpu?: string;
  gpusPerReplica?: number;
  layout?: Layout;
  isSpeculative?: boolean;
}

/** The user's own runs, then the same GPU, then a sound method, then the newest source, then the nearest likeness. */
export const bestPair = (pairs: readonly Pair[], { shape, gpu, gpusPerReplica, ...kind }: Interest): Pair | undefined =>
  minBy(pairs, ({ runs, span, sourceTime, weakness }) => {
    const [run] = runs;
    return [
      Number(!isOwn(run)),
      Number(run.gpu !== gpu),
      Number(weakness !== null),
      -sourceTime,
      Number(isSpeculative(run) !== (kind.isSpeculative ?? false)),
      Number((run.layout ?? 'tensor-parallel') !== (kind.layout ?? 'tensor-parallel')),
      Number(run.tuning === 'defaults'),
      Number(run.gpus !== gpusPerReplica),
      Math.round(Math.log2(shapeRatio(run, shape))),
      -runs.length,
      -Math.max(...runs.map(timeOf)),
      -(span?.to ?? 0),
    ];
  });

/** A run's throughput at the highest load of its pair. */
export function topSpeedOf(run: Curve, { span }: Pair): number {
  const points = loadPointsOf(run);
  return (span && throughputAt(points, span.to)) ?? Math.max(...points.map((point) => point.outputTokPerS));
}
