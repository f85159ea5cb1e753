import { SECONDS_PER_HOUR } from '../base/units';

/** Dollars per million tokens. */
export interface UnitPrices {
  /** The whole cost over output tokens alone: the figure that benchmarks quote. */
  allOnOutput: number;
  /** The whole cost over input and output tokens together. */
  blended: number;
  /** An API-style pair, which adds up to the whole cost. */
  input: number;
  output: number;
}

/** What a million output tokens cost when the replica never idles. */
export function usdPerMillionAtFullLoad(replica: { usdPerHour: number; outputTokPerS: number }): number {
  return (replica.usdPerHour / (replica.outputTokPerS * SECONDS_PER_HOUR)) * 1e6;
}

export function unitPrices(
  allOnOutput: number,
  { inputTokens, outputTokens }: { inputTokens: number; outputTokens: number },
  outputToInputRatio: number,
): UnitPrices {
  const inputPerOutput = inputTokens / outputTokens;
  const input = allOnOutput / (inputPerOutput + outputToInputRatio);
  return { allOnOutput, blended: allOnOutput / (1 + inputPerOutput), input, output: input * outputToInputRatio };
}
