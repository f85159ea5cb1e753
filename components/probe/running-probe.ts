import { create } from 'zustand';
import type { EndpointInput } from '@/lib/probe/endpoint';
import type { ProbeResult, Progress } from '@/lib/probe/result';
import type { ProbeSettingsInput } from '@/lib/probe/settings';
import { SERVER_LOST, startProbe, stopProbe } from './actions';
import { keepResult, type Subject } from './kept-results';
import { probeSecret } from './secret';

interface RunningProbe {
  /** Null unless a probe is running. */
  progress: Progress | null;
  /** The id of the last probe's result. */
  resultId: string | null;
  /** The last probe, if it ended before its first level. */
  failed: ProbeResult | null;
  error: string | null;
}

const IDLE: RunningProbe = { progress: null, resultId: null, failed: null, error: null };

/** One probe at a time. It belongs to the page and not to a component, so it runs on while its panel is closed. */
export const useRunningProbe = create(() => IDLE);

const set = useRunningProbe.setState;

// A promise, so that a Stop that comes before the server's answer still stops it.
let runningId: Promise<string | null> | null = null;

const askBeforeLeaving = (event: BeforeUnloadEvent) => event.preventDefault();

export async function start(
  endpoint: EndpointInput,
  settings: ProbeSettingsInput,
  subjectOf: (result: ProbeResult) => Subject,
): Promise<void> {
  if (runningId) return;
  set({ ...IDLE, progress: { level: null, secondsLeft: null } });
  window.addEventListener('beforeunload', askBeforeLeaving);
  const started = startProbe(probeSecret(), endpoint, settings);
  runningId = started.then((answer) => ('value' in answer ? answer.value.id : null)).catch(() => null);
  try {
    const answer = await started;
    if ('error' in answer) return set({ error: answer.error });
    const { id, events } = answer.value;
    set({ resultId: id });
    const reader = events.getReader();
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      const event = next.value;
      if (event.type === 'progress') set({ progress: event.progress });
      else if (event.result.runs.length > 0) keepResult({ id, result: event.result, ...subjectOf(event.result) });
      else set({ failed: event.result });
    }
  } catch {
    set({ error: SERVER_LOST });
  } finally {
    runningId = null;
    window.removeEventListener('beforeunload', askBeforeLeaving);
    set({ progress: null });
  }
}

export async function stop(): Promise<void> {
  const id = await runningId;
  // If the server is gone, so is the probe, and its stream says so.
  if (id) await stopProbe(id).catch(() => {});
}
