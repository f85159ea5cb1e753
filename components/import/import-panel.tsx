import { useEffect, useMemo } from 'react';
import { FileList } from './file-list';
import { FilePicker } from './file-picker';
import { LogPreview } from './log-preview';
import { MetricsPreview } from './metrics-preview';
import { ResultsPreview } from './results-preview';
import { TableColumns } from './table-columns';
import { useFiles } from './use-files';

/** `dropped` holds the files last dropped on the page. */
export function ImportPanel({ dropped }: { dropped: readonly File[] }) {
  const { files, progress, add, remove, answer } = useFiles();
  useEffect(() => add(dropped), [add, dropped]);
  const runs = useMemo(
    () => files.flatMap(({ outcome }) => (outcome?.kind === 'results' ? outcome.runs : [])),
    [files],
  );
  const scrapes = files.flatMap(({ id, file, outcome }) =>
    outcome?.kind === 'metrics' ? [{ id, name: file.name, scrape: outcome.scrape }] : [],
  );
  return (
    <>
      <FilePicker onFiles={add} />
      {files.length > 0 && <FileList files={files} onRemove={remove} />}
      {progress && (
        <progress
          aria-label={`Reading ${progress.name}`}
          max={100}
          value={progress.percent || undefined}
          className="block h-2 w-full accent-accent"
        />
      )}
      {files.map(
        ({ id, file, outcome, answers }) =>
          (outcome?.kind === 'results' || outcome?.kind === 'unclear') &&
          outcome.columns.length > 0 && (
            <TableColumns
              key={id}
              name={file.name}
              outcome={outcome}
              asked={answers?.table ?? {}}
              onChange={(table) => answer(id, { table })}
            />
          ),
      )}
      <ResultsPreview runs={runs} />
      <LogPreview files={files} onAnswer={answer} />
      {scrapes.length > 0 && <MetricsPreview key={scrapes.map(({ id }) => id).join()} scrapes={scrapes} />}
    </>
  );
}
