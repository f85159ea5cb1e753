import { MAX_INPUT_TOKENS_IN_FLIGHT, PROBE_LIMITS } from '../limits';
import { type Budget, MIN_TRUSTED_REQUESTS, OPENING_REQUESTS } from '../schedule';
import type { ArrivalSettings, ProbeSettings, ProbeTarget } from '../settings';

const MIN_REQUESTS = 100;
const REQUESTS_PAST_PERCENTILE = 10;
const MIN_SECONDS = 30;
/** A queue needs the time of several requests to build. */
export const MIN_REQUEST_TIMES = 5;
/** Only sizes a run that has no target speed. */
const ASSUMED_TOK_PER_S = 30;
/** The lead-in and the lead-out are each at most this share of the measured requests. */
const MAX_LEAD_SHARE = 0.25;

type Sizing = Pick<ProbeSettings, 'requestsPerLevel' | 'outputTokens' | 'levelSeconds' | 'target'>;

/** The share of requests that may be slower than the TTFT limit. */
export const tailShareOf = ({ ttftMs, ttftPercentile }: ProbeTarget): number =>
  ttftMs === null || ttftPercentile === 'typical' ? 0.5 : (100 - ttftPercentile) / 100;

/** The most that arrive in half of the time limit. The leads and the last replies need the rest. */
export const requestsInTime = (requestsPerS: number, levelSeconds: number): number =>
  Math.floor((requestsPerS * levelSeconds) / 2);

/** The measured requests of one run: as asked, or else enough for the percentile and for a queue to show. */
export function requestsAt(requestsPerS: number, settings: Sizing): number {
  const { requestsPerLevel, outputTokens, levelSeconds, target } = settings;
  if (requestsPerLevel !== null) return requestsPerLevel;
  const requestSeconds = outputTokens / (target.tokPerSPerUser ?? ASSUMED_TOK_PER_S);
  const seconds = Math.max(MIN_SECONDS, MIN_REQUEST_TIMES * requestSeconds);
  const wanted = Math.max(MIN_REQUESTS, REQUESTS_PAST_PERCENTILE / tailShareOf(target), requestsPerS * seconds);
  const most = Math.min(PROBE_LIMITS.requestsPerLevel.max, requestsInTime(requestsPerS, levelSeconds));
  return Math.max(MIN_TRUSTED_REQUESTS, Math.min(Math.ceil(wanted), most));
}

export const maxInFlightOf = ({ maxInFlight }: ArrivalSettings, inputTokens: number): number =>
  maxInFlight ?? Math.min(PROBE_LIMITS.concurrency.max, Math.floor(MAX_INPUT_TOKENS_IN_FLIGHT / inputTokens));

export interface Arrival {
  dueMs: number;
  isMeasured: boolean;
}

/**
 * Poisson arrivals. Given their number they fall uniformly over their span, so drawing them that way keeps the bursts
 * and makes the rate exact. Unmeasured ones before and after keep the first and last requests from an idle server.
 */
export function drawArrivals(
  { requestsPerS, requests, leadSeconds }: { requestsPerS: number; requests: number; leadSeconds: number },
  random: () => number = Math.random,
): Arrival[] {
  const lead = Math.floor(Math.min(requestsPerS * leadSeconds, MAX_LEAD_SHARE * requests));
  const draw = (count: number, after: number, isMeasured: boolean) =>
    Array.from({ length: count }, () => ({ dueMs: (1000 * (after + count * random())) / requestsPerS, isMeasured }));
  const arrivals = [...draw(lead, 0, false), ...draw(requests, lead, true), ...draw(lead, lead + requests, false)];
  return arrivals.sort((a, b) => a.dueMs - b.dueMs);
}

/** The most that the first run sends, warm-up and leads included and retries aside. */
export function budgetOfArrivals(
  settings: Sizing & Pick<ProbeSettings, 'inputTokens'>,
  arrivals: ArrivalSettings,
): Budget {
  const measured = requestsAt(arrivals.requestsPerS, settings);
  const warmUps = OPENING_REQUESTS + (arrivals.sessions?.count ?? 1);
  const requests = warmUps + measured + 2 * Math.floor(MAX_LEAD_SHARE * measured);
  return { requests, inputTokens: requests * settings.inputTokens, outputTokens: requests * settings.outputTokens };
}
