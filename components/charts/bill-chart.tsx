import { memo } from 'react';
import { billSteps, volumeWindow } from '@/lib/analysis/bill-steps';
import { compareHosted } from '@/lib/analysis/hosted';
import { fleetsOf, staircaseOf } from '@/lib/analysis/ways';
import { isUpperBound } from '@/lib/cost/api-price';
import type { FleetWay } from '@/lib/cost/ownership';
import type { Plan } from '@/lib/plan/plan';
import { describeAmount } from '@/lib/wording/threshold';
import { WAY_NAMES } from '@/lib/wording/way';
import { usePlan } from '../store';
import { moneyAxis } from './axes';
import { Lines } from './drawings';
import { trafficAxis } from './traffic-axis';
import type { LinePlot, Point, Series } from './types';

/** Apart from the engines' colours, since a way to pay may change engine as it grows. */
export const WAYS = {
  rented: { name: WAY_NAMES.rented, colour: 'var(--ink)' },
  owned: { name: WAY_NAMES.owned, colour: 'var(--owned)' },
  hosted: { name: WAY_NAMES.hosted, colour: 'var(--edge)' },
};

/** The three bills against volume, in the unit that the user typed. */
function billPlotOf(plan: Plan): LinePlot {
  const { usage, scenario } = plan;
  const volume = usage.outputTokensPerMonth;
  const offer = compareHosted(plan);
  const hosted = offer?.ruledOutBy ? null : offer;
  // In whole GPUs the lines can cross many times. The one that counts is the last.
  const isAtMost = hosted !== null && isUpperBound(hosted);
  const breakEven = (!isAtMost && hosted?.breakEven?.lasting) || null;
  const { from, to, isLog } = volumeWindow(volume, breakEven);

  const stepsOf = (way: FleetWay): Series[] => {
    const option = fleetsOf(plan)[way];
    if (!option || (way === 'rented' && scenario.operations.dataStaysOnSite)) return [];
    const mark = { x: volume, y: option.bill.totalUsd };
    return [
      {
        ...WAYS[way],
        points: billSteps(staircaseOf(way, plan), from, to),
        mark,
        isStepped: true,
        isEstimate: option.billRange !== null,
      },
    ];
  };
  const series = [...stepsOf('rented'), ...stepsOf('owned')];

  const usdPerToken = (hosted?.usdPerMillionOutput ?? 0) / 1e6;
  const hostedAt = (x: number): Point => ({ x, y: x * usdPerToken });
  if (hosted) {
    // An expensive API stops at the top of the staircases, or it would flatten them.
    const topUsd = Math.max(hosted.monthlyUsd, ...series.map(({ points }) => points.at(-1)?.y ?? 0));
    const end = usdPerToken > 0 ? Math.min(to, topUsd / usdPerToken) : to;
    const name = WAYS.hosted.name + (isAtMost ? ', at most' : '');
    series.push({ ...WAYS.hosted, name, points: [hostedAt(from), hostedAt(end)], mark: hostedAt(volume) });
  }

  return {
    series,
    x: { ...trafficAxis(scenario), isLog, guide: { at: volume, label: 'You are here' } },
    y: { ...moneyAxis('Per month', scenario.currency), isLog },
    callout: breakEven
      ? { ...hostedAt(breakEven), label: `Lasting break-even: ${describeAmount('up', breakEven, scenario)}` }
      : undefined,
  };
}

/** Recharts is slow to draw, and many edits change none of the bills. */
const ChangedLines = memo(Lines, (before, now) => JSON.stringify(before) === JSON.stringify(now));

/** The first screen's chart. The bills above it are its legend. */
export function BillPlot() {
  const plan = usePlan();
  if (!plan.verdict.option) return null;
  const plot = billPlotOf(plan);
  const breakEven = plot.callout ? ` ${plot.callout.label}.` : '';
  return (
    <div className="h-60 contain-size contain-layout">
      <ChangedLines
        key={plan.scenario.currency?.code}
        label={`The monthly bills against ${plot.x.title.toLowerCase()}.${breakEven}`}
        {...plot}
      />
    </div>
  );
}
