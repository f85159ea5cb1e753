import type { Spread } from './summary';

const EXACT_UP_TO = 2 ** 16;
const BINS_PER_DOUBLING = 1024;
export const MAX_TOKENS = 1e8;

const binOf = (tokens: number): number =>
  tokens <= EXACT_UP_TO
    ? Math.round(tokens)
    : EXACT_UP_TO + Math.round(Math.log2(tokens / EXACT_UP_TO) * BINS_PER_DOUBLING);

const tokensOf = (bin: number): number =>
  bin <= EXACT_UP_TO ? bin : Math.round(EXACT_UP_TO * 2 ** ((bin - EXACT_UP_TO) / BINS_PER_DOUBLING));

/** The distribution of request lengths in fixed memory: exact up to 65,536 tokens, and within 0.1% above. */
export class Lengths {
  count = 0;
  total = 0;
  private totalOfSquares = 0;
  private max = 0;
  private readonly bins = new Uint32Array(binOf(MAX_TOKENS) + 1);

  add(tokens: number): void {
    const bin = binOf(tokens);
    this.bins[bin] = (this.bins[bin] ?? 0) + 1;
    this.count++;
    this.total += tokens;
    this.totalOfSquares += tokens * tokens;
    this.max = Math.max(this.max, tokens);
  }

  /** A length that was added turns out to be longer. */
  lengthen(from: number, to: number): void {
    const bin = binOf(from);
    this.bins[bin] = (this.bins[bin] ?? 1) - 1;
    this.count--;
    this.total -= from;
    this.totalOfSquares -= from * from;
    this.add(to);
  }

  get mean(): number {
    return this.total / this.count;
  }

  get spread(): Spread {
    const variance = Math.max(0, this.totalOfSquares / this.count - this.mean ** 2);
    return {
      standardDeviation: Math.sqrt(variance),
      p50: this.nearestRank(0.5),
      p95: this.nearestRank(0.95),
      max: this.max,
    };
  }

  private nearestRank(share: number): number {
    let below = 0;
    const bin = this.bins.findIndex((count) => {
      below += count;
      return below >= share * this.count;
    });
    return Math.min(tokensOf(bin), this.max);
  }
}
