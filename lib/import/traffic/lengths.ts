import { sum } from '../../base/statistics';
import { LIMITS } from '../../scenario/limits';
import type { Spread } from './summary';

/** How many requests had each length, in fixed memory: exact up to 65,536 tokens, and within 0.1% above. */
export type Lengths = Uint32Array;

const EXACT_UP_TO = 2 ** 16;
const BINS_PER_DOUBLING = 1024;

const binOf = (tokens: number): number =>
  tokens <= EXACT_UP_TO
    ? Math.round(tokens)
    : EXACT_UP_TO + Math.round(Math.log2(tokens / EXACT_UP_TO) * BINS_PER_DOUBLING);

const tokensOf = (bin: number): number =>
  bin <= EXACT_UP_TO ? bin : Math.round(EXACT_UP_TO * 2 ** ((bin - EXACT_UP_TO) / BINS_PER_DOUBLING));

export const noLengths = (): Lengths => new Uint32Array(binOf(LIMITS.inputTokens.max) + 1);

export function countLength(lengths: Lengths, tokens: number, by = 1): void {
  const bin = binOf(tokens);
  lengths[bin] = (lengths[bin] ?? 0) + by;
}

export function spreadOf(logs: readonly Lengths[], requests: number, meanTokens: number): Spread {
  const counts = Array.from(noLengths(), (_, bin) => sum(logs.map((lengths) => lengths[bin] ?? 0)));
  function nearestRank(share: number): number {
    let below = 0;
    const bin = counts.findIndex((count) => {
      below += count;
      return below >= share * requests;
    });
    return tokensOf(bin);
  }
  const variance = sum(counts.map((count, bin) => count * (tokensOf(bin) - meanTokens) ** 2)) / requests;
  return { standardDeviation: Math.sqrt(variance), p50: nearestRank(0.5), p95: nearestRank(0.95), max: nearestRank(1) };
}
