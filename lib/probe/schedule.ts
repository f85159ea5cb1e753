import { unique } from '../base/collections';
import { sum } from '../base/statistics';
import { MAX_LEVELS, PROBE_LIMITS } from './limits';
import { failedShare, isEvidence, type ProbeRun } from './result';
import type { ProbeSettings } from './settings';

export const DEFAULT_CONCURRENCY = [1, 4, 8, 16, 32, 64, 128, 256];
export const MIN_TRUSTED_REQUESTS = 8;
const DEFAULT_ROUNDS = 4;

/** Two requests to learn the tokenizer, and one at the full shape. */
export const OPENING_REQUESTS = 3;
export const WARM_UP_OUTPUT_TOKENS = 8;

export const MOUNTING_FAILED_SHARE = 0.25;
const SATURATED_GAIN = 1.05;

export interface Level {
  concurrency: number;
  requests: number;
}

type Load = Pick<ProbeSettings, 'concurrency' | 'requestsPerLevel'>;

export function levelsOf({ concurrency, requestsPerLevel }: Load): Level[] {
  // A default level above a given number of requests could never be reached.
  const levels = concurrency ?? DEFAULT_CONCURRENCY.filter((level) => level <= (requestsPerLevel ?? Infinity));
  return levels.map((level) => ({
    concurrency: level,
    requests: requestsPerLevel ?? Math.max(MIN_TRUSTED_REQUESTS, DEFAULT_ROUNDS * level),
  }));
}

/** Levels as people type them: "1,8,32" or "1 8 32". Null for anything else. */
export function parseLevels(text: string): number[] | null {
  const levels = text.split(/[\s,;]+/).filter(Boolean);
  const { min, max } = PROBE_LIMITS.concurrency;
  // "1,000" is refused by its leading zero, not read as two levels.
  const isLevel = (level: string) => /^[1-9]\d*$/.test(level) && Number(level) >= min && Number(level) <= max;
  return levels.length > 0 && levels.length <= MAX_LEVELS && levels.every(isLevel) ? unique(levels.map(Number)) : null;
}

export const LEVELS_RULE = `Give up to ${MAX_LEVELS} whole numbers from 1 to ${PROBE_LIMITS.concurrency.max}, such as 1,8,32.`;

export const streamsOf = (level: Level): number => Math.min(level.concurrency, level.requests);

export interface Budget {
  requests: number;
  inputTokens: number;
  outputTokens: number;
}

/** What a sweep sends if it runs to the end, warm-up included and retries aside. */
export function budgetOf(settings: Load & Pick<ProbeSettings, 'inputTokens' | 'outputTokens'>): Budget {
  const levels = levelsOf(settings);
  const measured = sum(levels.map((level) => level.requests));
  const warmUps = OPENING_REQUESTS + sum(levels.map(streamsOf));
  return {
    requests: measured + warmUps,
    inputTokens: (measured + warmUps) * settings.inputTokens,
    outputTokens:
      (measured + 1) * settings.outputTokens + (warmUps - 1) * Math.min(WARM_UP_OUTPUT_TOKENS, settings.outputTokens),
  };
}

/** If requests keep taking as long as they do now. The first level is the one under way. */
export function secondsLeft(
  levels: readonly Level[],
  pace: { requestSeconds: number; secondsIntoLevel: number; levelSeconds: number },
): number {
  const [current = 0, ...later] = levels.map((level) =>
    Math.min(pace.levelSeconds, Math.ceil(level.requests / level.concurrency) * pace.requestSeconds),
  );
  return Math.max(0, current - pace.secondsIntoLevel) + sum(later);
}

export const haveFailuresMounted = (run: ProbeRun): boolean => failedShare(run) > MOUNTING_FAILED_SHARE;

/** More load no longer buys more throughput. A level with failures says nothing either way. */
export function isSaturated(runs: readonly ProbeRun[]): boolean {
  const last = runs.at(-1);
  const earlier = runs.slice(0, -1).filter(isEvidence);
  if (!last || !isEvidence(last)) return false;
  return earlier.some((run) => last.outputTokPerS < run.outputTokPerS * SATURATED_GAIN);
}
