import { formatNumber } from '@/lib/base/format';
import { replicaUsdPerHour } from '@/lib/cost/bill';
import { usdPerMillionAtFullLoad } from '@/lib/cost/unit-prices';
import type { Option } from '@/lib/options/pricing';
import type { CurvePoint } from '@/lib/performance/types';
import { describeReplica } from '@/lib/wording/option';
import { usePlan } from '../store';
import { colourOf } from '../ui/engine-name';
import { CONCURRENCY_AXIS, moneyAxis, THROUGHPUT_AXIS, TTFT_AXIS } from './axes';
import { LineChart, type Point, type Series } from './line-chart';
import { shownOptions, sourceLine } from './shown-options';

/** The figures that the table shows: the planned throughput, at the curve's speed per user and TTFT. */
const plannedPoint = ({ point, capacityTokPerS }: Option): CurvePoint => ({
  ...point,
  outputTokPerS: capacityTokPerS,
  concurrency: (point.concurrency * capacityTokPerS) / point.outputTokPerS,
});

function useCurves(plot: (point: CurvePoint, option: Option) => Point | null): { series: Series[]; source: string } {
  const options = shownOptions(usePlan());
  const series = options.map((option) => ({
    name: `${option.server.engine.name}, ${describeReplica(option.server)}`,
    colour: colourOf(option.server.engine),
    points: option.curve.points.flatMap((point) => plot(point, option) ?? []),
    mark: plot(plannedPoint(option), option) ?? undefined,
    isDashed: option.curve.evidence !== 'measured',
    hasDots: option.curve.evidence === 'measured',
  }));
  return {
    series,
    source: `${sourceLine(options)} A ring marks each plan.`,
  };
}

export function CostSpeedChart({ className }: { className?: string }) {
  const { currency, target } = usePlan().scenario;
  const { tokPerSPerUser } = target;
  const curves = useCurves(({ outputTokPerS, concurrency }, { replica }) => ({
    x: outputTokPerS / concurrency,
    y: usdPerMillionAtFullLoad({ usdPerHour: replicaUsdPerHour(replica), outputTokPerS }),
  }));
  const guide = tokPerSPerUser === null ? undefined : { at: tokPerSPerUser, label: 'Your target' };
  return (
    <LineChart
      title="What does speed cost?"
      className={className}
      {...curves}
      x={{ title: 'Tokens/s per user', format: formatNumber, guide }}
      y={{ ...moneyAxis('Per 1M output tokens at full load', currency), isLog: true }}
    />
  );
}

export function ThroughputChart() {
  const curves = useCurves(({ concurrency, outputTokPerS }) => ({ x: concurrency, y: outputTokPerS }));
  return <LineChart title="How does throughput grow with load?" {...curves} x={CONCURRENCY_AXIS} y={THROUGHPUT_AXIS} />;
}

export function TtftChart() {
  const { ttftMs, ttftPercentile } = usePlan().scenario.target;
  const curves = useCurves((point) => {
    const y = point.ttftMs;
    return y === null ? null : { x: point.concurrency, y };
  });
  const title = `${ttftPercentile === 'typical' ? 'Typical' : `p${ttftPercentile}`} TTFT, ms`;
  const guide = ttftMs === null ? undefined : { at: ttftMs, label: 'Your limit' };
  return (
    <LineChart
      title="How long is the wait under load?"
      {...curves}
      x={CONCURRENCY_AXIS}
      y={{ ...TTFT_AXIS, title, guide }}
    />
  );
}
