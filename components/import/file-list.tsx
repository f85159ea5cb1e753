import { groupBy, unique } from '@/lib/base/collections';
import { formatCount, formatList, formatNumber } from '@/lib/base/format';
import type { Outcome } from '@/lib/import/read-any';
import { Button } from '../ui/button';
import type { BroughtFile } from './use-files';

const REASONS_SHOWN = 5;

function describe(outcome: NonNullable<BroughtFile['outcome']>): string {
  switch (outcome.kind) {
    case 'results':
      return `${formatCount(outcome.runs.length, 'run')}: ${formatList(unique(outcome.runs.map((run) => run.tool)))}`;
    case 'log':
      if (outcome.layout.mapping.rows === 'rates') return 'Token rates over time';
      return outcome.usage.log ? `A log of ${formatCount(outcome.usage.requests ?? 0, 'request')}` : 'Totals of usage';
    case 'metrics':
      return 'A /metrics text';
    case 'unclear':
    case 'unmapped':
      return 'Needs an answer below';
    case 'refused':
      return `Not read: ${outcome.reason}.`;
  }
}

function leftOutOf(outcome: Outcome | null): string[] {
  if (outcome?.kind !== 'results') return [];
  const skipped = [...groupBy(outcome.skipped, ({ reason }) => reason)].map(
    ([reason, [{ line }, ...others]]) =>
      `Skipped line ${line}${others.length > 0 ? ` and ${others.length} more` : ''}: ${reason}.`,
  );
  const excluded = outcome.runs.flatMap(({ excluded }, i) =>
    excluded ? `Run ${i + 1} is not used: ${excluded}.` : [],
  );
  const notes = [...skipped, ...excluded];
  const more = notes.splice(REASONS_SHOWN).length;
  return more > 0 ? [...notes, `And ${formatNumber(more)} more.`] : notes;
}

interface Props {
  files: readonly BroughtFile[];
  onRemove(ids: string[]): void;
}

/** Each file with what was read from it, and what was not and why. */
export function FileList({ files, onRemove }: Props) {
  return (
    <div className="text-right">
      <ul aria-label="Files" aria-live="polite" className="relative max-h-72 overflow-y-auto text-left text-xs">
        {files.map(({ id, file, outcome, isPending }) => (
          <li key={id} className="flex items-start gap-2 border-t border-line py-1">
            <div className="grid min-w-0 flex-1 gap-x-3 py-1 wrap-anywhere sm:grid-cols-[1fr_2fr]">
              <span className="font-medium">{file.name}</span>
              <div>
                <p className={outcome?.kind === 'refused' ? 'text-bad' : 'text-muted'}>
                  {isPending || !outcome ? 'Reading…' : describe(outcome)}
                </p>
                <p className="whitespace-pre-line text-warn">{leftOutOf(outcome).join('\n')}</p>
              </div>
            </div>
            <Button look="quiet" aria-label={`Remove ${file.name}`} onClick={() => onRemove([id])}>
              Remove
            </Button>
          </li>
        ))}
      </ul>
      {files.length > 1 && (
        <Button look="quiet" onClick={() => onRemove(files.map(({ id }) => id))}>
          Remove all
        </Button>
      )}
    </div>
  );
}
