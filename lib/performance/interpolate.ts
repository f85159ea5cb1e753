import type { CurvePoint, Load } from './types';

export const secondsPerToken = (load: Load): number => load.concurrency / load.outputTokPerS;

export const mix = (start: number, end: number, share: number): number => start + (end - start) * share;

/** Time per token and TTFT are close to linear in concurrency; throughput is not, so it is derived. */
export function between(from: CurvePoint, to: CurvePoint, share: number): CurvePoint {
  const concurrency = mix(from.concurrency, to.concurrency, share);
  return {
    concurrency,
    outputTokPerS: concurrency / mix(secondsPerToken(from), secondsPerToken(to), share),
    ttftMs: from.ttftMs === null || to.ttftMs === null ? null : mix(from.ttftMs, to.ttftMs, share),
    spread: mix(from.spread, to.spread, share),
  };
}

/** Null past either end of the loads. */
export function throughputAt(loads: readonly Load[], concurrency: number): number | null {
  const index = loads.findIndex((load) => load.concurrency >= concurrency);
  const [from, to] = [loads[index - 1], loads[index]];
  if (to?.concurrency === concurrency) return to.outputTokPerS;
  if (!from || !to) return null;
  const share = (concurrency - from.concurrency) / (to.concurrency - from.concurrency);
  return concurrency / mix(secondsPerToken(from), secondsPerToken(to), share);
}
