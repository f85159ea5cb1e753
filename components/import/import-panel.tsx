import { useEffect, useMemo } from 'react';
import { FileList } from './file-list';
import { FilePicker } from './file-picker';
import { LogPreview } from './log-preview';
import { MetricsPreview } from './metrics-preview';
import { ResultsPreview } from './results-preview';
import { useFiles } from './use-files';

/** `dropped` holds the files last dropped on the page. */
export function ImportPanel({ dropped }: { dropped: readonly File[] }) {
  const { files, progress, add, remove, remap } = useFiles();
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
      {runs.length > 0 && <ResultsPreview runs={runs} />}
      {files.map(
        ({ id, file, outcome, mapping, isPending }) =>
          (outcome?.kind === 'log' || outcome?.kind === 'unmapped') && (
            <LogPreview
              key={id}
              name={file.name}
              outcome={outcome}
              asked={mapping ?? {}}
              isStale={isPending}
              onRemap={(changed) => remap(id, changed)}
            />
          ),
      )}
      {scrapes.length > 0 && <MetricsPreview key={scrapes.map(({ id }) => id).join()} scrapes={scrapes} />}
    </>
  );
}
