import { drawArrivals, maxInFlightOf, requestsAt, requestsInTime } from '@/lib/probe/check/arrivals';
import { type Turn, turnsOfSessions } from '@/lib/probe/check/histories';
import { nextRate } from '@/lib/probe/check/search';
import { summariseArrivals } from '@/lib/probe/check/summarise';
import { type FaultCause, faultOf } from '@/lib/probe/faults';
import { type Ending, faultEnding, type ProbeRun } from '@/lib/probe/result';
import { MIN_TRUSTED_REQUESTS } from '@/lib/probe/schedule';
import type { ArrivalSettings } from '@/lib/probe/settings';
import { summariseLevel } from '@/lib/probe/summarise';
import { holdLevel, withDeadline } from './level';
import { sendArrivals } from './open-loop';
import { type Rig, warmUp, withProgress } from './rig';

/** Failures that a lower rate may cure. Any other is a fault in the set-up, and says nothing of capacity. */
const LOAD_CAUSES: FaultCause[] = ['rate-limited', 'server-error', 'stalled', 'dropped'];
/** Under load a request takes longer than the one that was timed alone. */
const LEAD_REQUEST_TIMES = 2;
const MAX_WARM_UP_STREAMS = 8;
const ONE_AT_A_TIME = { concurrency: 1, requests: 5 };

/** Waits out whatever the last run left in the server's queue, and gives each session a past. */
async function settle(rig: Rig, sessions: ArrivalSettings['sessions']): Promise<(() => Turn) | undefined> {
  const nextTurn = sessions ? turnsOfSessions(sessions, rig.settings.inputTokens) : undefined;
  await warmUp(rig, { concurrency: MAX_WARM_UP_STREAMS, requests: sessions?.count ?? 1 }, nextTurn);
  return nextTurn;
}

async function runAt(rig: Rig, first: ArrivalSettings, requestsPerS: number, requests: number): Promise<ProbeRun> {
  const { settings } = rig;
  // A replica gets fewer turns by getting fewer sessions, which also frees its cache.
  const sessions = first.sessions && {
    ...first.sessions,
    count: Math.ceil(first.sessions.count * (requestsPerS / first.requestsPerS)),
  };
  const arrivals = drawArrivals({ requestsPerS, requests, leadSeconds: LEAD_REQUEST_TIMES * rig.requestSeconds });
  let answered = 0;
  const progress = () => ({
    level: { requestsPerS, requests, answered },
    secondsLeft: (requests - answered) / requestsPerS + rig.requestSeconds,
  });
  const record = await withProgress(rig, progress, async () => {
    const nextTurn = await settle(rig, sessions);
    const load = {
      arrivals,
      maxInFlight: maxInFlightOf(first, settings.inputTokens),
      sendOne: (signal: AbortSignal) => rig.send(settings.outputTokens, signal, nextTurn?.()),
      onMeasured: () => answered++,
    };
    return withDeadline(rig.signal, settings.levelSeconds, (limit) => sendArrivals(load, limit));
  });
  return summariseArrivals({ ...record, askedPerS: requestsPerS, sessions: sessions?.count ?? null }, settings);
}

/** The best that the server can do. So few requests are judged by their median, whatever the target's percentile. */
async function runAlone(rig: Rig, { sessions }: ArrivalSettings): Promise<ProbeRun> {
  const { settings } = rig;
  rig.report({ level: { ...ONE_AT_A_TIME, answered: 0 }, secondsLeft: ONE_AT_A_TIME.requests * rig.requestSeconds });
  const nextTurn = await settle(rig, sessions && { ...sessions, count: 1 });
  const record = await withDeadline(rig.signal, settings.levelSeconds, (limit) =>
    holdLevel(ONE_AT_A_TIME, () => rig.send(settings.outputTokens, limit, nextTurn?.()), limit),
  );
  const run = summariseLevel(record, { ...settings, target: { ...settings.target, ttftPercentile: 'typical' } });
  // The runs around it carry the warnings about this server.
  return { ...run, warnings: run.warnings.filter(({ code }) => code === 'failures') };
}

function faultIn({ failures: [commonest], arrivals, completed }: ProbeRun): Ending | null {
  if (commonest && arrivals?.misses.includes('failures') && !LOAD_CAUSES.includes(commonest.cause)) {
    return faultEnding(commonest);
  }
  return completed === 0 ? faultEnding(commonest ?? faultOf('too-slow')) : null;
}

/** One run at random arrivals and, after a miss, the search for the highest rate that meets the target. */
export async function check(rig: Rig, first: ArrivalSettings): Promise<Ending> {
  const { settings } = rig;
  let run = await runAt(rig, first, first.requestsPerS, requestsAt(first.requestsPerS, settings));
  rig.keep(run);
  if (faultIn(run) || run.meetsTarget || !first.searches) return faultIn(run) ?? { reason: 'finished' };

  run = await runAlone(rig, first);
  rig.keep(run);
  const isHopeless = run.meetsTarget === false && run.failed === 0;
  for (let rate = nextRate(rig.runs); rate && !isHopeless && !faultIn(run); rate = nextRate(rig.runs)) {
    const fitting = requestsInTime(rate, settings.levelSeconds);
    if (fitting < MIN_TRUSTED_REQUESTS) break;
    run = await runAt(rig, first, rate, Math.min(fitting, requestsAt(rate, settings)));
    rig.keep(run);
  }
  return faultIn(run) ?? { reason: 'finished' };
}
