import { formatNumber } from '../../base/format';
import { InputError, inputFault } from '../../base/input-error';
import type { Precision } from '../../catalog/precision';
import type { Run } from '../../probe/run';
import type { JsonRecord } from '../json-scanner';
import { MAX_RUNS_PER_FILE } from '../limits';

/** What a file says of the server that it measured, as it names things. Most files say little. */
export interface Server {
  model: string | null;
  /** An id of the catalogue. Never the benchmark client's `backend`. */
  engine: string | null;
  gpu: string | null;
  /** All the GPUs behind the throughput, prefill and decode alike. */
  gpus: number | null;
  tensorParallel: number | null;
  precision: Precision | null;
  speculative: boolean;
  sharedPrefixShare: number | null;
  date: string | null;
  /** What our own probe doubted in its curve. */
  label: string | null;
  /** For a check of ours: the fields that only its curve has, as the file gives them. */
  checked: Record<string, unknown> | null;
  /** What `vllm bench sweep` started this server with. */
  settings: string | null;
  /** Whatever else tells two servers of one file apart, such as the table that a row is in. */
  variant: string | null;
}

/** One run as a reader found it. */
export interface Reading extends Partial<Run> {
  tool: string;
  ttftP90Ms?: number | null;
  server?: Partial<Server>;
  /** The limit on requests a second that the run was given. */
  requestRate?: number | null;
  /** Which of a sweep's repeats of one load this is. */
  repeat?: number | null;
  /** Requests sent. Those that did not complete are lost, whatever the count of failures says. */
  requested?: number | null;
  /** Where the file gives the share of failures, and not their number. */
  failedShare?: number | null;
  servedTokPerS?: number;
  durationS?: number | null;
  requestsPerS?: number | null;
  meanLatencyMs?: number | null;
  tpotMeanMs?: number | null;
  warnings?: string[];
  /** Why the run is no evidence of capacity, where its reader knows. */
  excluded?: string;
}

/** A run's times to the first token, from a reader of one statistic, by its name or its field, in milliseconds. */
export const ttftsOf = (
  ms: (statistic: string, field: `ttft${'Mean' | `P${50 | 90 | 95 | 99}`}Ms`) => number | null,
) => ({
  ttftMeanMs: ms('mean', 'ttftMeanMs'),
  ttftP50Ms: ms('p50', 'ttftP50Ms'),
  ttftP90Ms: ms('p90', 'ttftP90Ms'),
  ttftP95Ms: ms('p95', 'ttftP95Ms'),
  ttftP99Ms: ms('p99', 'ttftP99Ms'),
});

export interface Skipped {
  line: number;
  reason: string;
}

export type Entry = (Reading & { line: number }) | Skipped;

export interface Source {
  text: string;
  records: JsonRecord[];
}

/** The runs of one format in a file: none if the file is of another format. */
export type Reader = (source: Source) => Entry[];

/** A fault in one run skips that run and keeps the rest. */
export function entriesAt(line: number, read: () => Reading | Reading[]): Entry[] {
  try {
    return [read()].flat().map((reading) => ({ ...reading, line }));
  } catch (error) {
    return [{ line, reason: inputFault(error) }];
  }
}

export const jsonReader =
  (matches: (record: unknown) => boolean, read: (record: unknown) => Reading | Reading[]): Reader =>
  ({ records }) =>
    records.flatMap(({ line, value }) => (matches(value) ? entriesAt(line, () => read(value)) : []));

/** The day of `20250530-194738`, an ISO time or seconds since 1970. */
export function dayOf(time: unknown): string | null {
  if (typeof time === 'number') return time > 1e9 && time < 1e10 ? dayOf(new Date(time * 1000).toISOString()) : null;
  const parts = typeof time === 'string' && /^(20\d\d)-?(0[1-9]|1[0-2])-?(0[1-9]|[12]\d|3[01])/.exec(time);
  return parts ? parts.slice(1).join('-') : null;
}

export function refuseTooManyRuns(count: number): void {
  if (count > MAX_RUNS_PER_FILE) {
    throw new InputError(`it holds more than the limit of ${formatNumber(MAX_RUNS_PER_FILE)} runs`);
  }
}
