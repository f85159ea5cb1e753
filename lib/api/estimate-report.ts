import { oncePer } from '../base/cache';
import type { Curve } from '../catalog/schema';
import { isFlagged, isPlannedOn } from '../options/evidence';
import { type Estimate, estimateAt, type LoadQuery } from '../performance/estimate';
import { maxTokPerSPerStream } from '../performance/hardware-limit';
import { secondsPerToken } from '../performance/interpolate';
import { loadPointsOf } from '../performance/load-points';
import { kvPoolTokens } from '../performance/memory';
import { type Profile, profileOf } from '../performance/profile';
import { spreadOf } from '../performance/ranges';
import { isUnavailable } from '../performance/reasons';
import type { Evidence } from '../performance/types';
import { describeReason, wordedWarnings } from '../wording/reasons';

/** One row of `tokenbill estimate --json`. The figures are null where the evidence is `unavailable`. */
export interface EstimateReport {
  evidence: Evidence | 'unavailable';
  outputTokPerS: number | null;
  /** The 80% range for a new run of this set-up, so a measurement has one too. */
  outputTokPerSLow: number | null;
  outputTokPerSHigh: number | null;
  tpotMs: number | null;
  /** The median, else the mean. */
  ttftMs: number | null;
  /** One replica's KV pool, in tokens of requests like this one. Null where the weights leave none. */
  kvPoolTokens: number | null;
  /** The id of the source that was read or scaled. */
  source: string | null;
  reason: string | null;
  warnings: ReturnType<typeof wordedWarnings>;
}

/** As measured, else what is left of a request's time after its first token. */
function tpotMsOf({ evidence, curve, point }: Estimate, profile: Profile, { workload, concurrency }: LoadQuery) {
  const asRun = evidence === 'measured' ? curve.basis?.points.find((each) => each.concurrency === concurrency) : null;
  if (asRun?.tpotMs) return asRun.tpotMs.p50 ?? asRun.tpotMs.mean ?? null;
  const { outputTokens } = workload;
  const withMeanTtft = estimateAt(profile, workload, concurrency, 'mean');
  if (isUnavailable(withMeanTtft) || outputTokens <= 1) return null;
  const decodingMs = 1000 * secondsPerToken(point) * outputTokens - (withMeanTtft.point.ttftMs ?? 0);
  return Math.max(decodingMs / (outputTokens - 1), 1000 / maxTokPerSPerStream(profile.server));
}

const NO_FIGURES = { outputTokPerS: null, outputTokPerSLow: null, outputTokPerSHigh: null, tpotMs: null, ttftMs: null };

/** The runs that a plan uses unless it is told otherwise. */
const runsByDefault = oncePer((ofModel: readonly Curve[], { server }: LoadQuery) =>
  ofModel.filter((run) => isPlannedOn(run) && loadPointsOf(run).length > 0 && !isFlagged(run, server.model)),
);

export function reportEstimate(query: LoadQuery, ofModel: readonly Curve[]): EstimateReport {
  const { workload, concurrency } = query;
  const profile = profileOf(query.server, runsByDefault(ofModel, query));
  const { server } = profile;
  const estimate = estimateAt(profile, workload, concurrency, 'typical');
  const pool = { kvPoolTokens: kvPoolTokens(server, workload) || null };
  if (isUnavailable(estimate)) {
    const reason = describeReason(estimate, server);
    return { evidence: 'unavailable', ...NO_FIGURES, ...pool, source: null, reason, warnings: [] };
  }
  const { evidence, curve, point, doublingsPastRuns } = estimate;
  const factor = Math.exp(spreadOf({ ...curve.extrapolation, rerunShare: 1 }, doublingsPastRuns));
  const mostTokPerS = Math.max(point.outputTokPerS, concurrency * maxTokPerSPerStream(server));
  return {
    evidence,
    outputTokPerS: point.outputTokPerS,
    outputTokPerSLow: point.outputTokPerS / factor,
    outputTokPerSHigh: Math.min(point.outputTokPerS * factor, mostTokPerS),
    tpotMs: tpotMsOf(estimate, profile, query),
    ttftMs: point.ttftMs,
    ...pool,
    source: curve.basis?.source ?? null,
    reason: null,
    warnings: wordedWarnings({ warnings: curve.warnings, server }),
  };
}
