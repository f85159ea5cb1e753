import { minBy } from '../base/collections';
import type { Curve } from '../catalog/schema';
import type { Estimator } from './estimator';
import { hardwareLimitWarning } from './hardware-limit';
import { longPromptWarnings, type Prediction } from './prediction';
import { reachOver } from './ranges';
import type { Unavailable } from './reasons';
import { type Anchor, type Share, scaledPoint, scalingOf, sharesAt } from './scale';
import type { Server } from './server';
import { isSpeculative } from './server';
import { contextObstacle, doesNotFit } from './support';
import { modelledSecondsPerToken, type Timing } from './timing';
import type { Workload } from './types';
import { cachedShareOf } from './types';

/** Shapes are compared at one load, so that a curve has one basis and one range. */
const REFERENCE_CONCURRENCY = 32;

/** How far a workload is from a measured one, in natural logarithms: in its lengths, and in the time that they take. */
function distanceFrom({ curve, asMeasured }: Anchor, workload: Workload, wanted: Timing): number {
  const time = (timing: Timing) => modelledSecondsPerToken(timing, REFERENCE_CONCURRENCY);
  return Math.hypot(
    Math.log(workload.inputTokens / curve.inputTokens) / 2,
    Math.log(workload.outputTokens / curve.outputTokens) / 2,
    cachedShareOf(workload) - (curve.sharedPrefixShare ?? 0),
    2 * Math.log(time(wanted) / time(asMeasured)),
  );
}

/** An end of the curve moves from one anchor's to the next in whole requests, as the weights shift. */
function blendedEnd(shares: Share[], basis: Anchor, end: 'first' | 'last'): number {
  let logEnd = 0;
  for (const { anchor, weight } of shares) logEnd += weight * Math.log(anchor[end].concurrency);
  const own = basis[end].concurrency;
  return Math.max(Math.min(1, own), own + Math.round(Math.exp(logEnd) - own));
}

function concurrenciesOf(shares: Share[], basis: Anchor, wanted: Timing): number[] {
  // A run that went past the pool's size, and queued, keeps that margin.
  let margin = 0;
  for (const { anchor, weight } of shares)
    margin += weight * Math.max(1, anchor.last.concurrency / anchor.asMeasured.capacity);
  const top = Math.min(blendedEnd(shares, basis, 'last'), Math.max(1, Math.round(wanted.capacity * margin)));
  const bottom = Math.min(blendedEnd(shares, basis, 'first'), top);
  const concurrencies = new Set([bottom, top]);
  for (const { anchor } of shares) {
    for (const { concurrency } of anchor.points)
      if (concurrency > bottom && concurrency < top) concurrencies.add(concurrency);
  }
  return [...concurrencies].sort((a, b) => a - b);
}

/** Measured curves of one set-up, one a shape, moved to the workload by the physical model. */
export function scaledPrediction(
  curves: readonly Curve[],
  server: Server,
  workload: Workload,
  estimator: Estimator,
): Prediction | Unavailable {
  const longestTokens = Math.max(...curves.map((curve) => curve.inputTokens + curve.outputTokens));
  const tooLong = contextObstacle(server, workload);
  // A run past the stated context shows that the context was extended.
  if (tooLong && longestTokens <= server.model.maxContextTokens) return tooLong;

  const kvPrecision = server.kvPrecision ?? curves.find((curve) => curve.kvPrecision)?.kvPrecision ?? null;
  const { costs } = estimator.profileOf(server, kvPrecision);
  const costsOf = ({ kvPrecision: stated }: Curve) =>
    server.kvPrecision && stated && stated !== kvPrecision ? estimator.profileOf(server, stated).costs : costs;
  const scaling = scalingOf(curves, workload, costsOf, costs);
  const shares = sharesAt(scaling, REFERENCE_CONCURRENCY);
  const basis = minBy(shares, ({ weight }) => [-weight])?.anchor;
  // A run shows that its own request fitted, not that nothing longer does: hence the allowance.
  const isNearBasis = basis && basis.asMeasured.capacity < 1.1 * scaling.wanted.capacity;
  // With DP attention a request must fit on one GPU.
  const pools = server.attentionRanks;
  if (!basis || (scaling.wanted.capacity < pools && !isNearBasis)) return doesNotFit(workload);

  const flag = hardwareLimitWarning(basis.curve, server);
  const floor = flag || isSpeculative(basis.curve) ? 0 : costs.floor;
  const reach = reachOver(Math.min(...shares.map(({ anchor }) => distanceFrom(anchor, workload, scaling.wanted))));
  const longestPrompt = Math.max(...curves.map((curve) => curve.inputTokens));
  return {
    evidence: 'scaled',
    basis: basis.curve,
    floor,
    // A plan shows a measurement with no range, so `rerun` fades in: one token more must not change the hardware.
    reach: { shape: reach, rerun: basis.curve.origin === 'published' ? Math.min(1, reach) : 0 },
    warnings: [...(flag ? [flag] : []), ...longPromptWarnings(server, workload, estimator, longestPrompt)],
    concurrencies: concurrenciesOf(shares, basis, scaling.wanted),
    maxConcurrency: scaling.wanted.capacity,
    pointAt: (concurrency) => scaledPoint(scaling, concurrency, floor),
  };
}
