import type { ModelRow } from '@/lib/wording/model-table';
import { totalTitleOf } from '@/lib/wording/period';
import { usePlan } from '../store';
import { moneyAxis } from './axes';
import { ChartFrame } from './chart-frame';
import { Bars } from './drawings';

const MAX_ROWS = 12;
const ROW_PX = 32;
const AXES_PX = 52;

/** Each model's bill beside its hosted price, against the budget. `rows` come cheapest first. */
export function ModelChart({ rows }: { rows: readonly ModelRow[] }) {
  const { scenario } = usePlan();
  const shown = rows.slice(0, MAX_ROWS);
  const series = [
    { name: 'Self-hosted', colour: 'var(--accent)', values: shown.map(({ selfHostedUsd }) => selfHostedUsd) },
    { name: 'Hosted API', colour: 'var(--edge)', values: shown.map(({ hostedUsd }) => hostedUsd) },
  ];
  const budgetUsd = scenario.budgetUsdPerMonth;
  const guide = budgetUsd === null ? undefined : { at: budgetUsd, label: 'Your budget' };
  const which = rows.length > MAX_ROWS ? `The ${MAX_ROWS} cheapest to self-host. ` : '';
  return (
    <ChartFrame
      title="What does each model cost?"
      legend={series}
      source={`${which}A self-hosted bill is the expected one, and may be an estimate.`}
      isInSection
    >
      {(isShown) => (
        <div style={{ height: shown.length * ROW_PX + AXES_PX }}>
          <Bars
            label="The bills of the table above, as bars."
            names={shown.map(({ name }) => name)}
            series={series.filter(isShown)}
            x={{ ...moneyAxis(totalTitleOf(scenario), scenario.currency), guide }}
          />
        </div>
      )}
    </ChartFrame>
  );
}
