import { formatCount, formatNumber, formatSeconds } from '../../base/format';
import { mean } from '../../base/statistics';
import { ttftAt } from '../../performance/load-points';
import { type LevelRecord, type Reply, type Span, secondsOf } from '../reply';
import { failedShare, type Miss, type ProbeRun, requestsOf, type Warning } from '../result';
import { MAX_FAILED_SHARE } from '../run';
import { MIN_TRUSTED_REQUESTS } from '../schedule';
import type { Asked } from '../settings';
import { summariseLevel } from '../summarise';
import { ttftOfRun } from '../to-curve';
import { MIN_REQUEST_TIMES, tailShareOf } from './arrivals';
import { queueTrend } from './queue';

/** Everything that was seen during one run. `concurrency` is the cap, and a reply starts when it was due. */
export interface ArrivalsRecord extends LevelRecord {
  askedPerS: number;
  sessions: number | null;
  heldBack: number;
  /** Replies of the lead-in. They are not measured, but they stand in the queue. */
  leadIn: readonly Reply[];
}

/** They judge a level by its streams, which random arrivals do not have. */
const LEVEL_ONLY_WARNINGS = ['too-short', 'load-not-held'];
/** A percentile with fewer requests than this beyond it is mostly chance. */
const MIN_REQUESTS_IN_TAIL = 5;
const KEPT_UP_SHARE = 0.93;
/** A few sessions may all be early, or late, in their lives. */
const SESSION_LENGTH_SPREAD = 0.5;

/** Over the time that they took to arrive or, if that was longer, to finish. The wait for the first is no part of it. */
function finishedPerS(completed: readonly Span[], { replies, askedPerS }: ArrivalsRecord): number | null {
  const ends = completed.map((reply) => reply.endedAtMs);
  const finishingSeconds = (Math.max(...ends) - Math.min(...ends)) / 1000;
  // Requests that time cut off had no chance to finish, so their share of the arrivals is left out.
  const arrivingSeconds = replies.filter((reply) => reply.status !== 'cut-off').length / askedPerS;
  return completed.length / Math.max(arrivingSeconds, finishingSeconds) || null;
}

function trendOf({ leadIn, replies }: ArrivalsRecord, completed: readonly Span[]) {
  // A request that was turned away never queued. One that stalled did.
  const queued = [...leadIn, ...replies].filter(
    (reply) => reply.status !== 'failed' || reply.fault.cause === 'stalled',
  );
  const cutOff = replies.filter((reply) => reply.status === 'cut-off');
  return queueTrend(queued, {
    quickestMs: 1000 * Math.min(...completed.map(secondsOf)),
    untilMs: Math.min(...cutOff.map((reply) => reply.endedAtMs)),
  });
}

function missesOf(run: ProbeRun, tokPerSPerUser: number | null, isOverloaded: boolean, { target }: Asked): Miss[] {
  const ttftMs = ttftAt(ttftOfRun(run), target.ttftPercentile);
  // A request that got no answer is slower than any limit, so a p99 target allows no more than 1% of them.
  const allowedShare = Math.min(MAX_FAILED_SHARE, tailShareOf(target));
  const tests: [Miss, boolean][] = [
    ['overload', isOverloaded],
    ['ttft', (ttftMs ?? 0) > (target.ttftMs ?? Infinity)],
    ['speed', (tokPerSPerUser ?? Infinity) < (target.tokPerSPerUser ?? 0)],
    ['failures', failedShare(run) > allowedShare],
    ['unfinished', run.cutOff / requestsOf(run) > allowedShare],
  ];
  return tests.flatMap(([miss, isMissed]) => (isMissed ? [miss] : []));
}

function doubtsAbout(run: ProbeRun, record: ArrivalsRecord, requestSeconds: number, { target }: Asked): Warning[] {
  const arrivalSeconds = record.replies.length / record.askedPerS;
  const neededRequests = Math.round(MIN_REQUESTS_IN_TAIL / tailShareOf(target));
  const doubts = {
    'too-short':
      arrivalSeconds < MIN_REQUEST_TIMES * requestSeconds &&
      `Too short for a queue to build: requests arrived for ${formatSeconds(arrivalSeconds)}, and one takes at least ${formatSeconds(requestSeconds)}. Send more.`,
    'few-requests':
      requestsOf(run) < neededRequests &&
      `Too few requests to trust this percentile, which needs ${formatNumber(neededRequests)}. Send more, with a longer time limit if need be.`,
    'falling-behind':
      run.meetsTarget === true &&
      run.completed >= MIN_TRUSTED_REQUESTS &&
      (run.requestsPerS ?? 0) < KEPT_UP_SHARE * record.askedPerS &&
      `Only ${formatNumber(run.requestsPerS)} requests/s finished, so a longer run might show overload. Send more.`,
    capped:
      record.heldBack > 0 &&
      `The cap of ${formatNumber(record.concurrency)} in flight held ${formatCount(record.heldBack, 'request')} back, and their wait counts as latency. If the server can take more at once, raise the cap.`,
  };
  return Object.entries(doubts).flatMap(([code, message]) => (message ? [{ code, message }] : []));
}

export function summariseArrivals(record: ArrivalsRecord, asked: Asked): ProbeRun {
  const run = summariseLevel(record, asked);
  const { askedPerS, sessions, heldBack, replies } = record;
  const completed = replies.filter((reply) => reply.status === 'completed');
  const seconds = completed.map(secondsOf);
  const tokPerSPerUser = (run.outputTokens ?? 0) / (mean(seconds) ?? 0) || null;
  const { growth, isOverloaded } = trendOf(record, completed);
  const misses = missesOf(run, tokPerSPerUser, isOverloaded, asked);
  const requestsPerS = finishedPerS(completed, record);

  const isSpreadOfSessions =
    sessions !== null && Math.abs((run.inputTokens ?? 0) / asked.inputTokens - 1) <= SESSION_LENGTH_SPREAD;
  const applies = ({ code }: Warning) =>
    !LEVEL_ONLY_WARNINGS.includes(code) && !(code === 'prompt-length' && isSpreadOfSessions);
  // A run that found overload was long enough.
  const quickestSeconds = completed.length > 0 && !isOverloaded ? Math.min(...seconds) : 0;
  // The same share of the finished requests, at this run's own rate.
  const goodputRequestsPerS =
    run.goodputRequestsPerS && (run.goodputRequestsPerS * (requestsPerS ?? 0)) / (run.requestsPerS ?? 1);
  const judged = {
    ...run,
    arrivals: { askedPerS, sessions, heldBack, queueGrowth: growth, tokPerSPerUser, misses },
    requestsPerS,
    goodputRequestsPerS,
    meetsTarget: misses.length === 0,
  };
  return {
    ...judged,
    warnings: [...run.warnings.filter(applies), ...doubtsAbout(judged, record, quickestSeconds, asked)],
  };
}
