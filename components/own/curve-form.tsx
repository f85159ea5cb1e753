import { useState } from 'react';
import { inputFault } from '@/lib/base/input-error';
import { toDigits } from '@/lib/base/statistics';
import { ENGINES, GPUS, MODELS } from '@/lib/catalog/catalog';
import { precisionName } from '@/lib/catalog/precision';
import { LIMITS, MAX_POINTS_PER_CURVE } from '@/lib/scenario/limits';
import { modelOf } from '@/lib/scenario/model';
import type { OwnCurve } from '@/lib/scenario/own-curve';
import { fallsWithLoad, replicaTokPerS, type TypedRow, typedPoints, withTypedCurve } from '@/lib/scenario/typed-curve';
import { workloadOf } from '@/lib/scenario/volume';
import { describeShape } from '@/lib/wording/option';
import { UNCHOSEN } from '../inputs/choices';
import { useInputs, useUpdate } from '../store';
import { Button } from '../ui/button';
import { DataTable } from '../ui/data-table';
import { FieldScope } from '../ui/field-scope';
import { useFormScope } from '../ui/form-scope';
import { Notice } from '../ui/notice';
import { NumberField } from '../ui/number-field';
import { SelectField } from '../ui/select-field';
import { ModelChange } from './model-change';

const EMPTY_ROW: TypedRow = { concurrency: null, outputTokPerS: null, ttftMs: null };
const EMPTY_ROWS = [EMPTY_ROW, EMPTY_ROW, EMPTY_ROW];

const COLUMNS = [
  { name: 'concurrency', title: 'Concurrency', limit: LIMITS.concurrency, whenEmpty: '' },
  { name: 'outputTokPerS', title: 'Output tokens/s, whole replica', limit: LIMITS.outputTokPerS, whenEmpty: '' },
  { name: 'ttftMs', title: 'Median TTFT, ms', limit: LIMITS.measuredLatencyMs, whenEmpty: 'optional' },
] as const;

const rowsOf = ({ points }: OwnCurve): TypedRow[] =>
  points.map(({ concurrency, outputTokPerS, ttftMs }) => ({ concurrency, outputTokPerS, ttftMs: ttftMs?.p50 ?? null }));

interface Props {
  /** A curve of the scenario, which fills the form and is replaced by it. */
  edited?: OwnCurve;
  onDone(): void;
}

export function CurveForm({ edited, onDone }: Props) {
  const scenario = useInputs();
  const update = useUpdate();
  const { scope, isValid } = useFormScope();
  const [engine, setEngine] = useState(edited?.engine ?? null);
  const [gpu, setGpu] = useState(edited?.gpu ?? null);
  const [gpus, setGpus] = useState(edited?.gpus ?? 1);
  const [rows, setRows] = useState(edited ? rowsOf(edited) : EMPTY_ROWS);
  const [error, setError] = useState<string | null>(null);
  const [doubtedRows, setDoubtedRows] = useState<TypedRow[] | null>(null);
  const server = engine && gpu ? { engine, gpu, gpus } : null;
  const { inputTokens, outputTokens, sharedPrefixShare } = workloadOf(scenario);
  const { model, precision } = scenario;
  const conditions = edited ?? {
    origin: 'typed' as const,
    model,
    precision,
    speculative: false,
    inputTokens,
    outputTokens,
    sharedPrefixShare,
  };

  function add(isConfirmed: boolean) {
    if (!server) return;
    try {
      const points = typedPoints(rows);
      setError(null);
      if (!isConfirmed && fallsWithLoad(points)) return setDoubtedRows(rows);
      update((current) => withTypedCurve(current, { ...conditions, ...server, points }, edited));
      setRows(EMPTY_ROWS);
      onDone();
    } catch (fault) {
      setError(inputFault(fault));
    }
  }

  function asWholeReplica(row: TypedRow): TypedRow {
    const { concurrency, outputTokPerS: userTokPerS, ttftMs } = row;
    if (concurrency === null || userTokPerS === null) return row;
    const tokPerS = replicaTokPerS({
      concurrency,
      userTokPerS,
      outputTokens: conditions.outputTokens,
      ttftS: (ttftMs ?? 0) / 1000,
    });
    return { ...row, outputTokPerS: Math.min(LIMITS.outputTokPerS.max, toDigits(tokPerS, 4)) };
  }

  return (
    <FieldScope value={scope}>
      <div className="grid grid-cols-2 gap-3 sm:grid-cols-3">
        <SelectField label="Engine measured" value={engine} choices={[UNCHOSEN, ...ENGINES]} onChange={setEngine} />
        <SelectField label="GPU measured" value={gpu} choices={[UNCHOSEN, ...GPUS]} onChange={setGpu} />
        <NumberField label="GPUs per replica" value={gpus} limit={LIMITS.gpusPerReplica} onChange={setGpus} />
      </div>
      <DataTable
        label="Points of your curve"
        header={COLUMNS.map(({ title }) => title)}
        leftColumns={[0, 1, 2]}
        rows={rows.map((row, index) =>
          COLUMNS.map(({ name, title, ...rules }) => (
            <NumberField
              key={name}
              {...rules}
              label={`${title}, row ${index + 1}`}
              isLabelHidden
              value={row[name]}
              onChange={(value) => setRows(rows.with(index, { ...row, [name]: value }))}
            />
          )),
        )}
      />
      {error && <Notice tone="error">{error}</Notice>}
      {doubtedRows === rows && (
        <Notice tone="warning">
          <p role="alert">The throughput falls as the load rises, as one user's speed does. Is it per user?</p>
          <div className="mt-2 flex flex-wrap gap-2 text-ink">
            <Button onClick={() => setRows(rows.map(asWholeReplica))}>Yes, convert it</Button>
            <Button onClick={() => add(true)}>No, it is the whole replica's</Button>
          </div>
        </Notice>
      )}
      <ModelChange curve={conditions} />
      <div className="flex flex-wrap items-center gap-2">
        <Button look="primary" disabled={!server || !isValid || doubtedRows === rows} onClick={() => add(false)}>
          Use this curve
        </Button>
        {edited && <Button onClick={onDone}>Cancel</Button>}
        <Button disabled={rows.length >= MAX_POINTS_PER_CURVE} onClick={() => setRows([...rows, EMPTY_ROW])}>
          Add a row
        </Button>
        <p className="text-xs text-muted">
          {!server && 'Choose the engine and the GPU first. '}
          Recorded as {MODELS.find(({ id }) => id === conditions.model)?.name ?? modelOf(scenario).name},{' '}
          {precisionName(conditions.precision)}, {describeShape(conditions)}.
        </p>
      </div>
    </FieldScope>
  );
}
