import { groupBy } from '../base/collections';
import { mean, median, quantile, sum } from '../base/statistics';
import { ttftAt } from '../performance/load-points';
import { type LevelRecord, outputTokensOf, type Reply, type ServedReply, secondsOf, tpotMsOf, ttftMsOf } from './reply';
import { heldConcurrency, isEvidence, type ProbeRun } from './result';
import type { Asked, ProbeTarget } from './settings';
import { ttftOfRun } from './to-curve';
import { levelWarnings } from './warnings';

const known = (values: (number | null | undefined)[]): number[] => values.filter((value) => typeof value === 'number');

function wallSecondsOf(replies: readonly Reply[]): number {
  const startMs = replies.reduce((earliest, reply) => Math.min(earliest, reply.startedAtMs), Infinity);
  return replies.reduce((longest, reply) => Math.max(longest, reply.endedAtMs - startMs), 0) / 1000;
}

function failuresOf(replies: readonly Reply[]): ProbeRun['failures'] {
  const faults = replies.flatMap((reply) => (reply.status === 'failed' ? [reply.fault] : []));
  return [...groupBy(faults, (fault) => fault.cause).values()]
    .map((group) => ({ ...group[0], count: group.length }))
    .sort((a, b) => b.count - a.count);
}

const isWithin = (target: ProbeTarget, ttftMs: number | null, tokPerS: number): boolean =>
  (ttftMs ?? Infinity) <= (target.ttftMs ?? Infinity) && tokPerS >= (target.tokPerSPerUser ?? 0);

/** Throughput is tokens over wall time, ramp and drain included, as in the published benchmarks that it sits beside. */
export function summariseLevel(record: LevelRecord, asked: Asked): ProbeRun {
  const { concurrency, peakConcurrency, replies } = record;
  const served = replies.filter((reply) => reply.status !== 'failed');
  const completed = served.filter((reply) => reply.status === 'completed');
  const cutOff = served.filter((reply) => reply.status === 'cut-off');
  const durationSeconds = wallSecondsOf(replies);

  const tokensOf = (reply: ServedReply) => outputTokensOf(reply, asked.outputTokens);
  const completedTokens = sum(completed.map(tokensOf));
  // Usage comes last, so a reply that we cut has none. The finished ones show what a chunk holds.
  const tokensPerChunk = completedTokens / sum(completed.map((reply) => reply.chunks)) || 1;
  const cutOffTokens = sum(cutOff.map((reply) => reply.usage?.outputTokens ?? reply.chunks * tokensPerChunk));

  const ttfts = known(served.map(ttftMsOf));
  const tpots = known(completed.map((reply) => tpotMsOf(reply, tokensOf(reply))));
  const run: ProbeRun = {
    concurrency,
    arrivals: null,
    requestsPerS: completed.length / durationSeconds || null,
    meanConcurrency: sum(replies.map(secondsOf)) / durationSeconds || 0,
    peakConcurrency,
    durationSeconds,
    completed: completed.length,
    failed: replies.length - served.length,
    cutOff: cutOff.length,
    failures: failuresOf(replies),
    inputTokens: mean(known(completed.map((reply) => reply.usage?.inputTokens))),
    cachedInputTokens: completed.some((reply) => typeof reply.usage?.cachedInputTokens === 'number')
      ? mean(completed.map((reply) => reply.usage?.cachedInputTokens ?? 0))
      : null,
    outputTokens: mean(completed.map(tokensOf)),
    outputTokPerS: (completedTokens + cutOffTokens) / durationSeconds || null,
    areTokensEstimated: served.some((reply) => !reply.usage && reply.chunks > 0),
    ttftMeanMs: mean(ttfts),
    ttftP50Ms: median(ttfts),
    ttftP90Ms: quantile(ttfts, 0.9),
    ttftP95Ms: quantile(ttfts, 0.95),
    ttftP99Ms: quantile(ttfts, 0.99),
    ttftSamples: ttfts.length,
    tpotP50Ms: median(tpots),
    tpotP95Ms: quantile(tpots, 0.95),
    tpotP99Ms: quantile(tpots, 0.99),
    tpotSamples: tpots.length,
    goodputRequestsPerS: null,
    meetsTarget: null,
    warnings: [],
  };

  const { target } = asked;
  if (target.ttftMs !== null || target.tokPerSPerUser !== null) {
    run.meetsTarget = false;
    if (isEvidence(run)) {
      const good = completed.filter((reply) => isWithin(target, ttftMsOf(reply), tokensOf(reply) / secondsOf(reply)));
      const ttftMs = ttftAt(ttftOfRun(run), target.ttftPercentile);
      run.goodputRequestsPerS = good.length / durationSeconds;
      run.meetsTarget = isWithin(target, ttftMs, run.outputTokPerS / heldConcurrency(run));
    }
  }
  return { ...run, warnings: levelWarnings(run, record, asked) };
}
