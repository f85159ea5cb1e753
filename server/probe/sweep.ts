import { faultOf } from '@/lib/probe/faults';
import { type LevelRecord, secondsOf } from '@/lib/probe/reply';
import { type Ending, faultEnding } from '@/lib/probe/result';
import { haveFailuresMounted, isSaturated, type Level, levelsOf, secondsLeft, streamsOf } from '@/lib/probe/schedule';
import { summariseLevel } from '@/lib/probe/summarise';
import { holdLevel, withDeadline } from './level';
import { type Rig, warmUp, withProgress } from './rig';

/** Measures one level of concurrency after another. */
export async function sweep(rig: Rig): Promise<Ending> {
  const { settings } = rig;
  const { levelSeconds, outputTokens } = settings;
  let { requestSeconds } = rig;

  function measure(level: Level, later: Level[]): Promise<LevelRecord> {
    let answered = 0;
    let startedAtMs: number | null = null;
    function progress() {
      const secondsIntoLevel = startedAtMs === null ? 0 : (performance.now() - startedAtMs) / 1000;
      const pace = { requestSeconds, secondsIntoLevel, levelSeconds };
      return { level: { ...level, answered }, secondsLeft: secondsLeft([level, ...later], pace) };
    }
    async function sendOne(limit: AbortSignal) {
      const reply = await rig.send(outputTokens, limit);
      answered++;
      if (reply.status === 'completed') requestSeconds = secondsOf(reply);
      return reply;
    }
    return withProgress(rig, progress, async () => {
      // One short round opens the sockets and lets the engine meet this batch size before the clock starts.
      await warmUp(rig, { ...level, requests: streamsOf(level) });
      startedAtMs = performance.now();
      return withDeadline(rig.signal, levelSeconds, (limit) => holdLevel(level, () => sendOne(limit), limit));
    });
  }

  const levels = levelsOf(settings);
  for (const [index, level] of levels.entries()) {
    const run = summariseLevel(await measure(level, levels.slice(index + 1)), settings);
    rig.keep(run);
    const [commonest] = run.failures;
    if (commonest && haveFailuresMounted(run)) return faultEnding(commonest);
    if (run.completed === 0) return faultEnding(faultOf('too-slow'));
    if (settings.concurrency === null && isSaturated(rig.runs)) return { reason: 'saturated' };
  }
  return { reason: 'finished' };
}
