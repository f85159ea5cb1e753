import { useMemo } from 'react';
import { winnerMap } from '@/lib/analysis/winner-map';
import { unique } from '@/lib/base/collections';
import { formatNumber } from '@/lib/base/format';
import { engineById } from '@/lib/catalog/catalog';
import { usePlan } from '../store';
import { DataTable } from '../ui/data-table';
import { colourOf } from '../ui/engine-name';
import { ChartFrame } from './chart-frame';
import { Zones } from './drawings';
import { shownOptions, sourceLine } from './shown-options';
import { trafficAxis } from './traffic-axis';
import type { LegendEntry } from './types';

const TITLE = 'Which engine wins as traffic and model changes grow?';
const TOO_CLOSE = { name: 'Too close to call', colour: 'var(--faint)' };
const ROW_TITLE = 'Model changes per month';

function entryOf(id: string | null): LegendEntry {
  return id ? { name: engineById(id).name, colour: colourOf(engineById(id)) } : TOO_CLOSE;
}

export function WinnerChart() {
  const plan = usePlan();
  const map = useMemo(() => winnerMap(plan), [plan]);
  const x = { ...trafficAxis(plan.scenario), isLog: true };
  const rows = map.rows.map(({ modelChangesPerMonth, zones }) => ({
    name: formatNumber(modelChangesPerMonth),
    zones: zones.map(({ from, to, engine }) => ({ from, to, ...entryOf(engine) })),
  }));
  const winners = unique(map.rows.flatMap(({ zones }) => zones.flatMap(({ engine }) => engine ?? [])));
  const cells = rows.flatMap((row) =>
    row.zones.map(({ name, from, to }) => [name, row.name, `${x.format(from)} to ${x.format(to)}`]),
  );
  return (
    <ChartFrame
      title={TITLE}
      legend={[...winners, null].map(entryOf)}
      source={`${sourceLine(shownOptions(plan))} A colour marks where we choose that engine, ties included. Too close to call: none leads by over 2%, or the lead changes hands as GPUs are added.`}
      table={<DataTable label={TITLE} header={['Winner', ROW_TITLE, x.title]} rows={cells} />}
    >
      {(isShown) => (
        <div className="h-53">
          <Zones
            label="The winning engine by traffic and model changes."
            rowTitle={ROW_TITLE}
            rows={rows.map(({ name, zones }) => ({ name, zones: zones.filter(isShown) }))}
            x={x}
            domain={[10 ** map.decades.from, 10 ** map.decades.to]}
            here={{ row: formatNumber(plan.usage.modelChangesPerMonth), x: plan.usage.outputTokensPerMonth }}
          />
        </div>
      )}
    </ChartFrame>
  );
}
