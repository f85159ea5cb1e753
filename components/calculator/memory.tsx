import { useState } from 'react';
import { DEFAULT_ENGINE } from '@/lib/advice/decision-table';
import { type MemoryFit, memoryFit } from '@/lib/analysis/memory-fit';
import { unique } from '@/lib/base/collections';
import { formatCount, formatNumber } from '@/lib/base/format';
import { engineById } from '@/lib/catalog/catalog';
import { precisionName } from '@/lib/catalog/precision';
import { plainServerOf } from '@/lib/options/context';
import { describeReplica } from '@/lib/wording/option';
import { BarChart } from '../charts/bar-chart';
import { usePlan } from '../store';
import { Button } from '../ui/button';
import { DataTable } from '../ui/data-table';
import { Section } from '../ui/section';
import { Toggles } from '../ui/toggles';

const GPUS_AT_FIRST = 4;
const COUNTS = [1, 2, 4, 8];

const PARTS = [
  { key: 'weightsGb', name: 'Weights', colour: 'var(--muted)' },
  { key: 'reserveGb', name: 'Engine reserve', colour: 'var(--faint)' },
  { key: 'kvPoolGb', name: 'KV cache', colour: 'light-dark(#5b4bb7, #a99cf5)' },
] as const;

function describeFit({ fits, maxConcurrentRequests, leastGpus }: MemoryFit): string {
  if (fits) return formatCount(maxConcurrentRequests, 'request');
  return leastGpus ? `needs ${leastGpus} GPUs` : 'does not fit';
}

function describeMemory(fit: MemoryFit): string {
  const [total, weights, reserve] = [fit.totalGb, fit.weightsGb, fit.reserveGb].map(formatNumber);
  if (fit.weightsGb >= fit.totalGb) return `${total} GB usable, which is less than the ${weights} GB of weights`;
  if (fit.kvPoolGb === 0) return `${total} GB usable − ${weights} weights leaves too little for the engine's reserve`;
  return [
    `${total} GB usable − ${weights} weights − ${reserve} reserve leaves ${formatNumber(fit.kvPoolGb)} GB`,
    `, at ${formatNumber(fit.kvPerRequestGb)} GB per request in ${precisionName(fit.kvPrecision)}`,
    fit.sharedPrefixGb > 0 ? `, after ${formatNumber(fit.sharedPrefixGb)} GB of shared prefix` : '',
    fit.kvCopies > 1 ? ` (the cache is repeated ${fit.kvCopies} times)` : '',
  ].join('');
}

/** Weights take the same room on any GPU, so all of a larger one's extra memory goes to requests. */
export function MemorySection() {
  const plan = usePlan();
  const [chosenCount, setChosenCount] = useState<number | null>(null);
  const [showsAll, setShowsAll] = useState(false);
  const recommended = plan.verdict.option?.server;
  const count = chosenCount ?? recommended?.gpusPerReplica ?? 1;
  const gpus = unique([...(recommended ? [recommended.gpu] : []), ...plan.gpus]);
  const engine = recommended?.engine ?? engineById(DEFAULT_ENGINE);
  const bars = gpus.slice(0, showsAll ? undefined : GPUS_AT_FIRST).map((gpu) => {
    // The recommended replica has its own layout. The others are split by plain tensor parallelism.
    const isRecommended = recommended?.gpu === gpu && recommended.gpusPerReplica === count;
    const server = isRecommended ? recommended : { ...plainServerOf(plan, engine, gpu), gpusPerReplica: count };
    return { name: `${count} × ${gpu.name}`, replica: describeReplica(server), fit: memoryFit(server, plan.workload) };
  });
  const counts = unique([...COUNTS, recommended?.gpusPerReplica ?? 1]).sort((a, b) => a - b);
  return (
    <Section
      id="memory"
      title="How many requests fit in memory"
      term="kv"
      action={
        <Toggles
          label="GPUs per replica"
          value={String(count)}
          choices={counts.map((each) => ({ id: `${each}`, name: `${each} ×` }))}
          onChange={(id) => setChosenCount(Number(id))}
        />
      }
    >
      <BarChart
        title="Where does the memory go?"
        source={
          bars[0]
            ? `On ${bars[0].replica}: ${describeMemory(bars[0].fit)}. The other bars assume tensor parallelism.`
            : ''
        }
        isStacked
        series={[...PARTS]}
        rows={bars.map(({ name, fit }) => ({
          name,
          note: describeFit(fit),
          values: Object.fromEntries(PARTS.map((part) => [part.name, fit[part.key]])),
        }))}
        x={{ title: 'GB', format: formatNumber }}
        table={
          <DataTable
            label="Memory"
            header={['Replica', 'Holds', 'Why']}
            rows={bars.map(({ replica, fit }) => [replica, describeFit(fit), describeMemory(fit)])}
            leftColumns={[0, 1, 2]}
          />
        }
      />
      {gpus.length > GPUS_AT_FIRST && (
        <Button look="quiet" onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? 'Show fewer GPUs' : `Show all ${gpus.length} GPUs`}
        </Button>
      )}
    </Section>
  );
}
