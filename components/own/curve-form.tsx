import { useState } from 'react';
import { inputFault } from '@/lib/base/input-error';
import { ENGINES, GPUS } from '@/lib/catalog/catalog';
import { precisionName } from '@/lib/catalog/precision';
import { withOwnCurves } from '@/lib/scenario/edit';
import { LIMITS, MAX_POINTS_PER_CURVE } from '@/lib/scenario/limits';
import { modelOf } from '@/lib/scenario/model';
import { type TypedRow, typedPoints } from '@/lib/scenario/typed-curve';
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

const EMPTY_ROW: TypedRow = { concurrency: null, outputTokPerS: null, ttftMs: null };
const EMPTY_ROWS = [EMPTY_ROW, EMPTY_ROW, EMPTY_ROW];

const COLUMNS = [
  { name: 'concurrency', title: 'Concurrency', limit: LIMITS.concurrency, whenEmpty: '' },
  { name: 'outputTokPerS', title: 'Output tokens/s, whole replica', limit: LIMITS.outputTokPerS, whenEmpty: '' },
  { name: 'ttftMs', title: 'Median TTFT, ms', limit: LIMITS.measuredLatencyMs, whenEmpty: 'optional' },
] as const;

export function CurveForm() {
  const scenario = useInputs();
  const { model, precision } = scenario;
  const update = useUpdate();
  const { scope, isValid } = useFormScope();
  const [engine, setEngine] = useState<string | null>(null);
  const [gpu, setGpu] = useState<string | null>(null);
  const [gpus, setGpus] = useState(1);
  const [rows, setRows] = useState(EMPTY_ROWS);
  const [error, setError] = useState<string | null>(null);
  const server = engine && gpu ? { engine, gpu, gpus } : null;

  function add() {
    if (!server) return;
    try {
      const conditions = { model, precision, speculative: false, ...workloadOf(scenario) };
      const points = typedPoints(rows);
      update((current) => withOwnCurves(current, [{ origin: 'typed', ...conditions, ...server, points }]));
      setRows(EMPTY_ROWS);
      setError(null);
    } catch (fault) {
      setError(inputFault(fault));
    }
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
      <div className="flex flex-wrap items-center gap-2">
        <Button look="primary" disabled={!server || !isValid} onClick={add}>
          Use this curve
        </Button>
        <Button disabled={rows.length >= MAX_POINTS_PER_CURVE} onClick={() => setRows([...rows, EMPTY_ROW])}>
          Add a row
        </Button>
        <p className="text-xs text-muted">
          {!server && 'Choose the engine and the GPU first. '}
          Recorded as {modelOf(scenario).name}, {precisionName(precision)}, {describeShape(scenario.traffic)}.
        </p>
      </div>
    </FieldScope>
  );
}
