import { unique } from '@/lib/base/collections';
import { formatCount, formatNumber } from '@/lib/base/format';
import { engineById, gpuById, MODELS } from '@/lib/catalog/catalog';
import { precisionName } from '@/lib/catalog/precision';
import type { FileRun, Sweep } from '@/lib/import/results/group-runs';
import { type CurveDraft, type CurveFacts, factsOf, loadConcurrency } from '@/lib/import/results/to-curve';
import { LIMITS } from '@/lib/scenario/limits';
import { describeShape } from '@/lib/wording/option';
import { DataTable } from '../ui/data-table';
import { Notice } from '../ui/notice';
import { NumberField } from '../ui/number-field';
import { FactFields } from './fact-fields';
import { Preview } from './preview';

const HEADER = ['File', 'Concurrency', 'Output tok/s', 'TTFT p50, ms', 'TTFT p99, ms', 'Failed'];
const INFERRED = 'A concurrency marked ~ is inferred: requests per second times their mean latency.';

function describeStated({ model, precision, engine, gpu, gpus, inputTokens, outputTokens }: CurveFacts): string[] {
  const stated = [
    MODELS.find(({ id }) => id === model)?.name,
    precision && precisionName(precision),
    engine && engineById(engine).name,
    gpu && gpuById(gpu).name,
    gpus && formatCount(gpus, 'GPU'),
    inputTokens && outputTokens && describeShape({ inputTokens, outputTokens }),
  ];
  return stated.filter((fact) => typeof fact === 'string');
}

const isLoadInferred = (run: FileRun) => run.isMeanConcurrencyInferred && loadConcurrency(run) !== run.concurrency;

interface Props {
  title: string;
  sweep: Sweep;
  draft: CurveDraft;
  /** Why these runs may not belong together. */
  doubt: string | null;
  /** The facts of the curve before this one. */
  above: CurveFacts | undefined;
  /** What the user said of runs that state no concurrency. */
  loads: ReadonlyMap<FileRun['id'], number | null>;
  onAnswer(answers: Partial<CurveFacts>): void;
  onLoad(run: FileRun, concurrency: number | null): void;
}

export function SweepPreview({ title, sweep, draft, doubt, above, loads, onAnswer, onLoad }: Props) {
  const [{ tool, server }] = sweep;
  const stated = factsOf(sweep);
  const runs = sweep.toSorted((a, b) => (loadConcurrency(a) ?? 0) - (loadConcurrency(b) ?? 0));
  const notes = [doubt, draft.doubt, ...runs.flatMap((run) => run.warnings), runs.some(isLoadInferred) && INFERRED];
  const warnings = unique(notes.filter(Boolean));
  const loadCell = (run: FileRun) =>
    loadConcurrency(run) === null ? (
      <NumberField
        label={`Concurrency at ${formatNumber(run.servedTokPerS)} tok/s`}
        isLabelHidden
        value={loads.get(run.id) ?? null}
        limit={LIMITS.concurrency}
        whenEmpty="needed"
        onChange={(concurrency) => onLoad(run, concurrency)}
      />
    ) : (
      (isLoadInferred(run) ? '~' : '') + formatNumber(loadConcurrency(run))
    );
  return (
    <Preview title={title}>
      <p className="text-xs text-muted wrap-anywhere">
        {[tool, server.settings, ...describeStated(stated), server.speculative && 'speculative decoding']
          .filter(Boolean)
          .join(' · ')}
      </p>
      <div className="*:max-h-72">
        <DataTable
          label={`Runs of ${title.toLowerCase()}`}
          header={HEADER}
          rows={runs.map((run) => [
            <span key="file" title={run.file} className="block max-w-24 truncate sm:max-w-72">
              {run.file}
            </span>,
            loadCell(run),
            formatNumber(run.servedTokPerS),
            run.ttftP50Ms === null && run.ttftMeanMs !== null
              ? `mean ${formatNumber(run.ttftMeanMs)}`
              : formatNumber(run.ttftP50Ms),
            formatNumber(run.ttftP99Ms),
            formatNumber(run.failed),
          ])}
        />
      </div>
      {runs.some((run) => run.repeat) && (
        <p className="text-xs text-muted">The curve takes the median of each load's repeats.</p>
      )}
      {warnings.length > 0 && <Notice tone="warning">{warnings.join('\n')}</Notice>}
      <FactFields stated={stated} facts={draft.facts} server={server} above={above} onChange={onAnswer} />
      {draft.fault && <Notice tone="error">This is no curve yet: {draft.fault}.</Notice>}
    </Preview>
  );
}
