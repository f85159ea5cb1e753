import { drawArrivals, maxInFlightOf, requestsAt, requestsInTime } from '@/lib/probe/check/arrivals';
import { type Turn, turnsOfSessions } from '@/lib/probe/check/histories';
import { isHopeless, nextRate } from '@/lib/probe/check/search';
import { summariseArrivals } from '@/lib/probe/check/summarise';
import { type Fault, type FaultCause, FaultError, faultOf } from '@/lib/probe/faults';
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

/** The fault, if a run went wrong for another reason than its load. */
function faultIn({ failures, arrivals, completed }: ProbeRun): Fault | null {
  const [commonest] = failures;
  // Nothing was listening, so the server died, even if it has come back since.
  const refused = failures.find(({ cause }) => cause === 'refused');
  if (refused) return refused;
  if (commonest && arrivals?.misses.includes('failures') && !LOAD_CAUSES.includes(commonest.cause)) return commonest;
  return completed === 0 ? (commonest ?? faultOf('too-slow')) : null;
}

/** The fault, if a server that failed requests under load goes on failing them with none. */
function faultAfter({ arrivals }: ProbeRun, alone: ProbeRun): Fault | null {
  const lasting = alone.failures.find(({ cause }) => cause !== 'rate-limited');
  return lasting && (alone.completed === 0 || arrivals?.misses.includes('failures')) ? lasting : null;
}

/** One run at random arrivals and, after a miss, the search for the highest rate that meets the target. */
export async function check(rig: Rig, first: ArrivalSettings): Promise<Ending> {
  const { settings } = rig;

  /** A run that a fault broke is kept, but neither meets nor misses the target. */
  async function measure(requestsPerS: number, requests: number): Promise<ProbeRun> {
    const run = await runAt(rig, first, requestsPerS, requests);
    const fault = faultIn(run) ?? (run.failed > 0 ? faultAfter(run, await runAlone(rig, first)) : null);
    rig.keep(fault ? { ...run, meetsTarget: null } : run);
    if (fault) throw new FaultError(fault);
    return run;
  }

  const { meetsTarget } = await measure(first.requestsPerS, requestsAt(first.requestsPerS, settings));
  if (meetsTarget || !first.searches) return { reason: 'finished' };

  const alone = await runAlone(rig, first);
  const fault = faultIn(alone);
  if (fault) return faultEnding(fault);
  rig.keep(alone);
  for (let rate = nextRate(rig.runs); rate && !isHopeless(alone); rate = nextRate(rig.runs)) {
    const fitting = requestsInTime(rate, settings.levelSeconds);
    if (fitting < MIN_TRUSTED_REQUESTS) break;
    await measure(rate, Math.min(fitting, requestsAt(rate, settings)));
  }
  return { reason: 'finished' };
}
