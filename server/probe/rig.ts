import type { Turn } from '@/lib/probe/check/histories';
import type { Reply } from '@/lib/probe/reply';
import type { ProbeRun, Progress } from '@/lib/probe/result';
import { type Level, WARM_UP_OUTPUT_TOKENS } from '@/lib/probe/schedule';
import type { ProbeSettings } from '@/lib/probe/settings';
import { holdLevel, withDeadline } from './level';

const PROGRESS_INTERVAL_MS = 500;

/** A server that is ready to be measured, and where the findings go. */
export interface Rig {
  settings: ProbeSettings;
  /** Ends the whole probe. */
  signal: AbortSignal;
  /** How long one request of the full shape took on the idle server. */
  requestSeconds: number;
  send(outputTokens: number, signal: AbortSignal, turn?: Turn): Promise<Reply>;
  report(progress: Progress): void;
  runs: readonly ProbeRun[];
  /** Throws if the probe was stopped, because a run that was broken off is no measurement. */
  keep(run: ProbeRun): void;
}

export async function withProgress<Result>(
  rig: Rig,
  progress: () => Progress,
  work: () => Promise<Result>,
): Promise<Result> {
  rig.report(progress());
  const ticker = setInterval(() => rig.report(progress()), PROGRESS_INTERVAL_MS);
  return work().finally(() => clearInterval(ticker));
}

/** Short requests that are not measured. */
export async function warmUp({ settings, signal, send }: Rig, level: Level, nextTurn?: () => Turn): Promise<void> {
  const outputTokens = Math.min(WARM_UP_OUTPUT_TOKENS, settings.outputTokens);
  await withDeadline(signal, settings.levelSeconds, (limit) =>
    holdLevel(level, () => send(outputTokens, limit, nextTurn?.()), limit),
  );
}
