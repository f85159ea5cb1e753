import { useCallback, useEffect, useRef, useState } from 'react';
import type { Answers, Outcome } from '@/lib/import/read-any';
import type { FileRun } from '@/lib/import/results/group-runs';
import type { Job, Report } from './reader.worker';

export interface BroughtFile extends Job {
  id: string;
  isPending: boolean;
  /** While a file is read again under other answers, the last outcome stays. */
  outcome: Exclude<Outcome, { kind: 'workbook' }> | null;
}

const WORKER_LOST: Outcome = {
  kind: 'refused',
  reason: 'the reader did not start. Check the connection and try again',
};

/** Some tools give every result the same name, so the name alone does not tell files apart. */
const idOf = ({ name, size, lastModified }: File): string => `${name}/${size}/${lastModified}`;

const unread = (file: File, id = idOf(file)): BroughtFile => ({
  id,
  file,
  answers: null,
  isPending: true,
  outcome: null,
});

/** A workbook gives way to its sheets. */
function withOutcome(brought: BroughtFile, outcome: Outcome): BroughtFile[] {
  if (outcome.kind === 'workbook') return outcome.sheets.map((sheet) => unread(sheet, `${brought.id}/${sheet.name}`));
  const withId = (run: FileRun, index: number) => ({ ...run, id: `${brought.id}/${index}` });
  const read = outcome.kind === 'results' ? { ...outcome, runs: outcome.runs.map(withId) } : outcome;
  return [{ ...brought, outcome: read, isPending: false }];
}

const withoutRepeats = (files: BroughtFile[]): BroughtFile[] => [
  ...new Map(files.map((each) => [each.id, each])).values(),
];

/** Reads files in a worker, one after another. Removing the one being read stops the worker. */
export function useFiles() {
  const [files, setFiles] = useState<BroughtFile[]>([]);
  const [percent, setPercent] = useState(0);
  const idleWorker = useRef<Worker | null>(null);
  const current = files.find(({ isPending }) => isPending);

  useEffect(() => {
    if (!current) return;
    const worker = idleWorker.current ?? new Worker(new URL('./reader.worker.ts', import.meta.url));
    idleWorker.current = null;
    const finish = (outcome: Outcome) =>
      setFiles((known) =>
        withoutRepeats(known.flatMap((each) => (each === current ? withOutcome(each, outcome) : each))),
      );
    worker.onerror = () => finish(WORKER_LOST);
    worker.onmessage = ({ data }: MessageEvent<Report>) => {
      if ('percent' in data) return setPercent(data.percent);
      idleWorker.current = worker;
      finish(data.outcome);
    };
    worker.postMessage({ file: current.file, answers: current.answers } satisfies Job);
    return () => {
      if (idleWorker.current !== worker) worker.terminate();
      setPercent(0);
    };
  }, [current]);

  useEffect(
    () => () => {
      idleWorker.current?.terminate();
      idleWorker.current = null;
    },
    [],
  );

  const add = useCallback((added: readonly File[]) => {
    const fresh = added
      .toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }))
      .map((file) => unread(file));
    setFiles((known) => withoutRepeats([...known, ...fresh]));
  }, []);

  return {
    files,
    progress: current ? { name: current.file.name, percent } : null,
    add,
    remove: (ids: string[]) => setFiles((known) => known.filter(({ id }) => !ids.includes(id))),
    answer: (id: string, answers: Answers) =>
      setFiles((known) => known.map((each) => (each.id === id ? { ...each, answers, isPending: true } : each))),
  };
}
