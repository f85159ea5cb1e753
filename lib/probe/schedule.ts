import { sum } from '../statistics';
import { failedShare, isEvidence, type ProbeRun } from './result';
import type { ProbeSettings } from './settings';

export const DEFAULT_CONCURRENCY = [1, 4, 8, 16, 32, 64, 128, 256];
export const MIN_TRUSTED_REQUESTS = 8;
const DEFAULT_ROUNDS = 4;

/** Two requests to learn the tokenizer, and one at the full shape. */
const OPENING_REQUESTS = 3;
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

export const streamsOf = (level: Level): number => Math.min(level.concurrency, level.requests);

/** What a sweep sends if it runs to the end, warm-up included and retries aside. */
export function budgetOf(settings: Load & Pick<ProbeSettings, 'inputTokens' | 'outputTokens'>) {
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
