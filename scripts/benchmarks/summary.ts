import { createHash } from 'node:crypto';
import { canonicalJson, groupBy } from '@/lib/base/collections';
import { median, toDigits } from '@/lib/base/statistics';
import type { Curve } from '@/lib/catalog/schema';
import { shapeRatio } from '@/lib/performance/choose-curve';
import { loadPointsOf } from '@/lib/performance/load-points';
import { isSpeculative } from '@/lib/performance/server';

/** Two runs never come out at exactly the same mean lengths. */
const SAME_SHAPE_RATIO = 1.1;

const peakOf = (curve: Curve): number => Math.max(...loadPointsOf(curve).map(({ outputTokPerS }) => outputTokPerS));

/** Peak throughput on default settings over tuned, wherever one source ran a set-up both ways. */
function defaultsOverTuned(curves: readonly Curve[]): number[] {
  const setups = groupBy(
    curves.filter((curve) => !isSpeculative(curve)),
    ({ source, model, gpu, gpus, engine, precision, allAtOnceRequests }) =>
      [source, model, gpu, gpus, engine, precision, allAtOnceRequests].join(),
  );
  return [...setups.values()].flatMap((same) =>
    same
      .filter(({ tuning }) => tuning === 'defaults')
      .flatMap((plain) => {
        const tuned = same.filter((other) => other.tuning === 'tuned' && shapeRatio(other, plain) <= SAME_SHAPE_RATIO);
        return tuned.length > 0 ? peakOf(plain) / Math.max(...tuned.map(peakOf)) : [];
      }),
  );
}

/** What the app needs to know of all the curves without loading them. The digest covers all that a refresh can change. */
export function summaryOf(curves: readonly Curve[], agentRuns: unknown) {
  const ratios = defaultsOverTuned(curves);
  return {
    digest: createHash('sha256')
      .update(canonicalJson([curves, agentRuns]))
      .digest('hex')
      .slice(0, 16),
    defaultsOverTuned: {
      comparisons: ratios.length,
      median: toDigits(median(ratios) ?? 1, 2),
      lowest: toDigits(Math.min(1, ...ratios), 2),
    },
  };
}
