import type { KvPrecision } from '../catalog/precision';
import type { Curve } from '../catalog/schema';
import { estimateAtLoad, type LoadEstimate, type LoadQuery } from '../performance/estimate-at-load';
import { maxTokPerSPerStream } from '../performance/hardware-limit';
import { secondsPerToken } from '../performance/interpolate';
import { ttftAt } from '../performance/load-points';
import { kvPoolTokens } from '../performance/memory';
import { isPlain } from '../performance/published';
import { throughputRange } from '../performance/ranges';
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
function tpotMsOf(
  { evidence, basis, point }: LoadEstimate,
  { server, workload: { outputTokens } }: LoadQuery,
): number | null {
  const measured =
    evidence === 'measured'
      ? basis?.points.find((other) => other.concurrency === point.concurrency)?.tpotMs
      : undefined;
  const ttftMs = point.ttftMs.mean ?? point.ttftMs.p50;
  if (measured || ttftMs === undefined || outputTokens <= 1) return measured?.p50 ?? measured?.mean ?? null;
  const decodingMs = 1000 * secondsPerToken(point) * outputTokens - ttftMs;
  return Math.max(decodingMs / (outputTokens - 1), 1000 / maxTokPerSPerStream(server));
}

/** Answers a query from the published curves of its model, leaving out flagged and speculative ones. */
export function reportEstimate(query: LoadQuery, ofModel: readonly Curve[]): EstimateReport {
  const { server, concurrency } = query;
  const ofStack = ofModel.filter(
    (curve) =>
      curve.gpu === server.gpu.id &&
      curve.engine === server.engine.id &&
      curve.precision === server.precision &&
      isPlain(curve),
  );
  const estimate = estimateAtLoad(query, ofStack);
  const poolTokensAt = (kvPrecision: KvPrecision | null) =>
    kvPoolTokens({ ...server, kvPrecision }, query.workload) || null;
  if (estimate.evidence === 'unavailable') {
    const figures = {
      outputTokPerS: null,
      outputTokPerSLow: null,
      outputTokPerSHigh: null,
      tpotMs: null,
      ttftMs: null,
      kvPoolTokens: poolTokensAt(server.kvPrecision),
    };
    return {
      evidence: 'unavailable',
      ...figures,
      source: null,
      reason: describeReason(estimate, server),
      warnings: [],
    };
  }
  const { evidence, point, reach, basis, warnings } = estimate;
  const { low, high } = throughputRange(reach);
  const limit = Math.max(point.outputTokPerS, concurrency * maxTokPerSPerStream(server));
  return {
    evidence,
    outputTokPerS: point.outputTokPerS,
    outputTokPerSLow: point.outputTokPerS * low,
    outputTokPerSHigh: Math.min(point.outputTokPerS * high, limit),
    tpotMs: tpotMsOf(estimate, query),
    ttftMs: ttftAt(point.ttftMs, 'typical'),
    kvPoolTokens: poolTokensAt(server.kvPrecision ?? basis?.kvPrecision ?? null),
    source: basis?.source ?? null,
    reason: null,
    warnings: wordedWarnings({ warnings, server }),
  };
}
