/** A difference below this share of a bill is not worth a sentence: two runs of one server differ by more. */
export const NOISE = 0.05;

export const isClearlyBelow = (usd: number, otherUsd: number): boolean => usd < otherUsd * (1 - NOISE);
