import { useEffect, useRef, useState } from 'react';
import type { EndpointInput } from '@/lib/probe/endpoint';
import type { ProbeResult, Progress } from '@/lib/probe/result';
import type { ProbeSettingsInput } from '@/lib/probe/settings';
import { SERVER_LOST, startProbe, stopProbe } from './actions';

const WARMING_UP: Progress = { level: null, secondsLeft: null };

/** One probe at a time. The last result stays, whatever ends the probe, until another has a level to show. */
export function useProbe<Label>() {
  const [progress, setProgress] = useState<Progress | null>(null);
  const [latest, setLatest] = useState<{ result: ProbeResult; label: Label } | null>(null);
  const [failed, setFailed] = useState<ProbeResult | null>(null);
  const [error, setError] = useState<string | null>(null);
  // A promise, so that a Stop that comes before the server's answer still stops it.
  const runningId = useRef<Promise<string | null> | null>(null);

  async function start(endpoint: EndpointInput, settings: ProbeSettingsInput, label: Label): Promise<void> {
    setProgress(WARMING_UP);
    setFailed(null);
    setError(null);
    const started = startProbe(endpoint, settings);
    runningId.current = started.then((answer) => ('value' in answer ? answer.value.id : null)).catch(() => null);
    try {
      const answer = await started;
      if ('error' in answer) return setError(answer.error);
      const reader = answer.value.events.getReader();
      for (let next = await reader.read(); !next.done; next = await reader.read()) {
        const event = next.value;
        if (event.type === 'progress') setProgress(event.progress);
        else if (event.result.runs.length > 0) setLatest({ result: event.result, label });
        else setFailed(event.result);
      }
    } catch {
      setError(SERVER_LOST);
    } finally {
      runningId.current = null;
      setProgress(null);
    }
  }

  useEffect(() => () => void stopRunning(runningId.current), []);

  return {
    /** Null unless a probe is running. */
    progress,
    latest,
    /** The last probe, if it ended before its first level. */
    failed,
    error,
    start,
    stop: () => stopRunning(runningId.current),
    relabel: (label: Label) => setLatest((known) => known && { ...known, label }),
  };
}

async function stopRunning(runningId: Promise<string | null> | null): Promise<void> {
  const id = await runningId;
  // If the server is gone, so is the probe, and its stream says so.
  if (id) await stopProbe(id).catch(() => {});
}
