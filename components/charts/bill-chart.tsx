import { staircase } from '@/lib/charts/staircase';
import { linearTicks } from '@/lib/charts/ticks';
import { formatCompact } from '@/lib/format';
import { useMoney, usePlan } from '../store';
import { colourOf } from '../ui/engine-name';
import { LineChart, type Series } from './line-chart';
import { shownOptions, sourceLine } from './shown-options';

/** How far past the user's volume the chart looks. */
const REACH = 2.5;

export function BillChart() {
  const plan = usePlan();
  const money = useMoney();
  const { usage } = plan;
  const options = shownOptions(plan);
  const maxTokensPerMonth = linearTicks(usage.outputTokensPerMonth * REACH).at(-1) ?? 0;
  const series: Series[] = options.map(({ setup, replica, bill, curve }) => ({
    name: setup.engine.name,
    colour: colourOf(setup.engine),
    points: staircase([replica], usage, maxTokensPerMonth),
    mark: { x: usage.outputTokensPerMonth, y: bill.totalUsd },
    isStepped: true,
    isDashed: curve.evidence !== 'measured',
  }));
  return (
    <LineChart
      title="How does the bill grow?"
      series={series}
      source={`${sourceLine(options)} Each step is another replica.`}
      x={{
        title: 'Output tokens a month',
        format: formatCompact,
        guide: { at: usage.outputTokensPerMonth, label: 'you' },
      }}
      y={{ title: 'Bill a month', format: money, formatTick: money.compact }}
    />
  );
}
