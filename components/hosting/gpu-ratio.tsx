import { useState } from 'react';
import { yieldOf } from '@/lib/analysis/rent';
import { unique } from '@/lib/base/collections';
import { formatNumber } from '@/lib/base/format';
import { GPUS, gpuById } from '@/lib/catalog/catalog';
import { describeRatios } from '@/lib/wording/hosting';
import { describeSource } from '@/lib/wording/option';
import { useMoney, usePlan } from '../store';
import { Badge } from '../ui/badge';
import { DataTable } from '../ui/data-table';
import { SelectField } from '../ui/select-field';

export function GpuRatio() {
  const plan = usePlan();
  const money = useMoney();
  const [[firstGpu = '', secondGpu = ''], setPair] = useState(() =>
    unique(
      [...plan.options.flatMap(({ server, exclusion }) => (exclusion ? [] : server.gpu)), ...plan.gpus, ...GPUS].map(
        ({ id }) => id,
      ),
    ),
  );
  const engine = plan.verdict.option?.server.engine ?? plan.engines[0];
  if (!engine) return null;
  const sides = [firstGpu, secondGpu].map((gpu) => ({ name: gpuById(gpu).name, found: yieldOf(gpu, engine, plan) }));
  const [first, second] = sides.map(({ found }) => found);
  const rows = sides.map(({ name, found }) => {
    if (!found) return [name, 'No set-up meets your limits', '', '', ''];
    const { server, evidence, curve } = found.option;
    return [
      name,
      <span key="evidence">
        <Badge term={evidence} /> {curve.basis && describeSource(curve.basis)}
      </span>,
      server.gpusPerReplica,
      formatNumber(found.tokPerSPerGpu),
      money(found.usdPerGpuHour),
    ];
  });
  return (
    <>
      <div className="grid grid-cols-2 gap-3 sm:max-w-md">
        <SelectField label="First GPU" value={firstGpu} choices={GPUS} onChange={(gpu) => setPair([gpu, secondGpu])} />
        <SelectField label="Second GPU" value={secondGpu} choices={GPUS} onChange={(gpu) => setPair([firstGpu, gpu])} />
      </div>
      <DataTable
        label="Two GPUs"
        header={[`With ${engine.name}`, 'Evidence', 'GPUs per replica', 'Tokens/s per GPU', 'Per GPU-hour']}
        rows={rows}
        leftColumns={[0, 1]}
      />
      {first && second && <p className="text-xs">{describeRatios(first, second)}</p>}
    </>
  );
}
