import { cadenceLinesOf, usdOnLine } from '@/lib/analysis/cadence-lines';
import { compileTaxOf } from '@/lib/analysis/compile-tax';
import { formatNumber } from '@/lib/base/format';
import { describeSpeedup } from '@/lib/wording/compile-tax';
import { formatThreshold } from '@/lib/wording/threshold';
import { usePlan } from '../store';
import { colourOf } from '../ui/engine-name';
import { moneyAxis } from './axes';
import { LineChart } from './line-chart';

/** Twice a week: the chart looks at least this far. */
const LEAST_REACH = 8;
const STEPS = 8;

export function CadenceChart() {
  const plan = usePlan();
  const { lines, crossover } = cadenceLinesOf(plan);
  if (lines.length === 0) return null;
  const here = plan.usage.modelChangesPerMonth;
  const reach = Math.max(LEAST_REACH, 1.5 * here, 1.5 * (crossover?.changesPerMonth ?? 0));
  const step = Math.ceil(reach / STEPS);
  const cadences = Array.from({ length: STEPS + 1 }, (_, index) => index * step);
  const { speedup, baseline } = compileTaxOf(plan);
  const builtSpeed = speedup ? describeSpeedup(speedup.value) : `as fast as ${baseline.engine.name}`;
  const series = lines.map((line) => ({
    name: line.engine.name + (line.engine.compiled ? `, ${builtSpeed}` : ''),
    colour: colourOf(line.engine),
    points: cadences.map((x) => ({ x, y: usdOnLine(line, x) })),
    mark: { x: here, y: usdOnLine(line, here) },
    isDashed: !line.isMeasured,
  }));
  return (
    <LineChart
      title="What do model changes add to the bill?"
      isInSection
      series={series}
      source={`Each engine on its cheapest fleet for your traffic. Engineer hours are assumed.${crossover ? '' : ' There is no crossover.'}`}
      x={{ title: 'Model changes per month', format: formatNumber, guide: { at: here, label: 'You are here' } }}
      y={{ ...moneyAxis('Bill per month', plan.scenario.currency), isZoomed: true }}
      callout={
        crossover
          ? {
              x: crossover.changesPerMonth,
              y: crossover.usd,
              label: `Crossover: ${formatThreshold('down', crossover.changesPerMonth)}`,
            }
          : undefined
      }
    />
  );
}
