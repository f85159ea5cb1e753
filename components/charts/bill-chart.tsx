import { billSteps, volumeWindow } from '@/lib/analysis/bill-steps';
import { compareHosted } from '@/lib/analysis/hosted';
import { rentOrOwn } from '@/lib/analysis/rent-or-own';
import { formatCompact } from '@/lib/base/format';
import { Staircase } from '@/lib/cost/staircase';
import type { Option } from '@/lib/options/pricing';
import type { Plan } from '@/lib/plan/plan';
import { tokensPerMonthPer, volumeOf } from '@/lib/scenario/volume';
import { VOLUME_UNIT_NAMES } from '@/lib/scenario/volume-units';
import { usePlan } from '../store';
import { moneyAxis } from './axes';
import { Lines } from './drawings';
import type { LinePlot, Point, Series } from './types';

/** Apart from the engines' colours, since a way to pay may change engine as it grows. */
export const WAYS = {
  rented: { name: 'Rent', colour: 'var(--ink)' },
  owned: { name: 'Own', colour: 'var(--owned)' },
  hosted: { name: 'Hosted API', colour: 'var(--edge)' },
};

/** The three bills against volume, in the unit that the user typed. */
export function billPlotOf(plan: Plan): LinePlot {
  const { usage, scenario, market } = plan;
  const volume = usage.outputTokensPerMonth;
  const { unit } = volumeOf(scenario);
  const shownPerUnit = 1 / tokensPerMonthPer(unit, scenario);
  const offer = compareHosted(plan);
  const hosted = offer?.ruledOutBy ? null : offer;
  const { first = 0, lasting = 0 } = hosted?.breakEven ?? {};
  // In whole GPUs the lines can cross many times. Past the first crossing, an API that is cheaper again needs the last.
  const isLasting = hosted?.isCheaper && volume > first;
  const breakEven = (isLasting ? lasting : first) || null;
  const name = first === lasting ? 'Break-even' : isLasting ? 'Last break-even' : 'First break-even';
  const { from, to, isLog } = volumeWindow(volume, breakEven);

  const stepsOf = (way: 'rented' | 'owned', option: Option | null): Series[] => {
    if (!option) return [];
    const staircase = option === plan.verdict.option ? market.staircase : new Staircase([option], usage);
    const mark = { x: volume, y: option.bill.totalUsd };
    return [
      {
        ...WAYS[way],
        points: billSteps(staircase, from, to),
        mark,
        isStepped: true,
        isEstimate: option.billRange !== null,
      },
    ];
  };
  const { rented, owned } = rentOrOwn(plan);
  const series = [...stepsOf('rented', rented), ...stepsOf('owned', owned)];

  const usdPerToken = (hosted?.usdPerMillionOutput ?? 0) / 1e6;
  const hostedAt = (x: number): Point => ({ x, y: x * usdPerToken });
  if (hosted) {
    // An expensive API stops at the top of the staircases, or it would flatten them.
    const topUsd = Math.max(hosted.monthlyUsd, ...series.map(({ points }) => points.at(-1)?.y ?? 0));
    const end = usdPerToken > 0 ? Math.min(to, topUsd / usdPerToken) : to;
    series.push({ ...WAYS.hosted, points: [hostedAt(from), hostedAt(end)], mark: hostedAt(volume) });
  }

  const format = (tokens: number) => formatCompact(tokens * shownPerUnit);
  const title = VOLUME_UNIT_NAMES[unit].replace(/^./, (first) => first.toUpperCase());
  return {
    series,
    x: { title, format, shownPerUnit, isLog, guide: { at: volume, label: 'You are here' } },
    y: { ...moneyAxis('Per month', scenario.currency), isLog },
    callout: breakEven ? { ...hostedAt(breakEven), label: `${name}: ${format(breakEven)}` } : undefined,
  };
}

/** The first screen's chart. The bills above it are its legend, and "Ways to pay" has it with a table. */
export function BillPlot() {
  const plan = usePlan();
  if (!plan.verdict.option) return null;
  const plot = billPlotOf(plan);
  const breakEven = plot.callout ? ` ${plot.callout.label}.` : '';
  return (
    <div className="h-60 contain-size contain-layout">
      <Lines label={`The monthly bills against ${plot.x.title.toLowerCase()}.${breakEven}`} {...plot} />
    </div>
  );
}
