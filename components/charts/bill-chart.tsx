import { billSteps } from '@/lib/analysis/bill-steps';
import { hostedBillOf } from '@/lib/analysis/hosted';
import { rentOrOwn } from '@/lib/analysis/rent-or-own';
import { formatCompact } from '@/lib/base/format';
import { linearTicks } from '@/lib/base/ticks';
import { hostedProviderName } from '@/lib/catalog/price-lists';
import type { Replica } from '@/lib/cost/bill';
import { Staircase } from '@/lib/cost/staircase';
import type { Option } from '@/lib/options/pricing';
import type { Plan } from '@/lib/plan/plan';
import { usePlan } from '../store';
import { colourOf } from '../ui/engine-name';
import { moneyAxis } from './axes';
import { LineChart, type Series } from './line-chart';
import { shownOptions, sourceLine } from './shown-options';

/** How far past the user's volume the chart looks. */
const REACH = 2.5;

function hostedLine(plan: Plan, maxTokensPerMonth: number, staircases: Series[]): Series[] {
  const hosted = hostedBillOf(plan);
  if (!hosted || hosted.ruledOutBy) return [];
  const { offer, monthlyUsd, usdPerMillionOutput } = hosted;
  const pointAt = (x: number) => ({ x, y: (x * usdPerMillionOutput) / 1e6 });
  // An expensive API stops at the top of the staircases, or it would flatten them.
  const topUsd = Math.max(monthlyUsd, ...staircases.map(({ points }) => points.at(-1)?.y ?? 0));
  const end = Math.min(maxTokensPerMonth, (topUsd / usdPerMillionOutput) * 1e6);
  const mark = pointAt(plan.usage.outputTokensPerMonth);
  return [
    {
      name: `Hosted API, ${offer.provider ? hostedProviderName(offer.provider) : 'your price'}`,
      colour: 'var(--ink)',
      points: [pointAt(0), mark, ...(end > mark.x ? [pointAt(end)] : [])],
      mark,
    },
  ];
}

export function BillChart() {
  const plan = usePlan();
  const { usage } = plan;
  const options = shownOptions(plan).filter(({ exclusion }) => !exclusion);
  const maxTokensPerMonth = linearTicks(usage.outputTokensPerMonth * REACH).at(-1) ?? 0;
  const stepsOf = (
    { setup, bill, curve }: Option,
    way: string,
    colour: string,
    items: readonly { replica: Replica }[],
  ): Series => ({
    name: `${setup.engine.name}, ${way}`,
    colour,
    points: billSteps(new Staircase(items, usage), maxTokensPerMonth),
    mark: { x: usage.outputTokensPerMonth, y: bill.totalUsd },
    isStepped: true,
    isDashed: curve.evidence !== 'measured',
  });
  const [chosenWay, otherWay] = plan.scenario.ownership.isChosen
    ? (['owned', 'rented'] as const)
    : (['rented', 'owned'] as const);
  const offersOf = ({ setup }: Option) =>
    plan.market.staircase.items.filter(({ sizing }) => sizing.setup.engine === setup.engine);
  const ways = rentOrOwn(plan);
  const other = ways[otherWay];
  const rent = ways.rented ? ` Rent: ${ways.rented.price.basis}.` : '';
  const staircases = [
    ...options.map((option) => stepsOf(option, chosenWay, colourOf(option.setup.engine), offersOf(option))),
    ...(other ? [stepsOf(other, otherWay, 'var(--edge)', [other])] : []),
  ];
  return (
    <LineChart
      title="How does the bill grow?"
      series={[...staircases, ...hostedLine(plan, maxTokensPerMonth, staircases)]}
      source={`${sourceLine(options)}${rent} Each step is another replica or machine.`}
      x={{
        title: 'Output tokens a month',
        format: formatCompact,
        guide: { at: usage.outputTokensPerMonth, label: 'you' },
      }}
      y={moneyAxis('Bill a month', plan.scenario.currency)}
    />
  );
}
