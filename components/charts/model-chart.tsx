import type { ModelRow } from '@/lib/wording/model-table';
import { totalTitleOf } from '@/lib/wording/period';
import { useMoney, usePlan } from '../store';
import { moneyAxis } from './axes';
import { BarChart } from './bar-chart';

const MAX_ROWS = 8;

/** Each model's bill beside its hosted price, against the budget. `rows` come cheapest first. */
export function ModelChart({ rows }: { rows: readonly ModelRow[] }) {
  const { scenario } = usePlan();
  const money = useMoney();
  const budgetUsd = scenario.budgetUsdPerMonth;
  const guide = budgetUsd === null ? undefined : { at: budgetUsd, label: 'Your budget' };
  const which = rows.length > MAX_ROWS ? `The ${MAX_ROWS} cheapest to self-host. ` : '';
  return (
    <BarChart
      title="What does each model cost?"
      source={`${which}A self-hosted bill is the expected one, and may be an estimate.`}
      series={[
        { name: 'Self-hosted', colour: 'var(--accent)', format: (usd) => `≈${money.rough(usd)}` },
        { name: 'Hosted API', colour: 'var(--edge)' },
      ]}
      rows={rows.slice(0, MAX_ROWS).map(({ name, selfHostedUsd, hostedUsd }) => ({
        name,
        values: { 'Self-hosted': selfHostedUsd, 'Hosted API': hostedUsd },
      }))}
      x={{ ...moneyAxis(totalTitleOf(scenario), scenario.currency), guide }}
    />
  );
}
