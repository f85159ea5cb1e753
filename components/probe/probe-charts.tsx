import { useMemo } from 'react';
import { engineById } from '@/lib/catalog/catalog';
import type { ServingCurve } from '@/lib/performance/curve';
import { ttftAt } from '@/lib/performance/load-points';
import type { CurvePoint } from '@/lib/performance/types';
import { referenceCurve } from '@/lib/probe/reference-curve';
import type { OwnCurve } from '@/lib/scenario/own-curve';
import { describeShape, describeSource } from '@/lib/wording/option';
import { CONCURRENCY_AXIS, THROUGHPUT_AXIS, TTFT_AXIS } from '../charts/axes';
import { LineChart, type Series } from '../charts/line-chart';
import { usePlan, usePublishedCurves } from '../store';
import { colourOf } from '../ui/engine-name';

type Point = Omit<CurvePoint, 'spread'>;

const REFERENCE_NAMES = { measured: 'Published', scaled: 'Published, scaled', estimated: 'Estimated' };

function describeReference(reference: ServingCurve | null): string {
  if (!reference) return 'Nothing is published for this set-up.';
  return reference.basis ? `Published: ${describeSource(reference.basis)}.` : 'Nobody has published this set-up.';
}

export function ProbeCharts({ curve }: { curve: OwnCurve }) {
  const { scenario } = usePlan();
  const published = usePublishedCurves();
  const reference = useMemo(() => referenceCurve(curve, scenario, published), [curve, scenario, published]);
  const engine = engineById(curve.engine);
  const { ttftMs, ttftPercentile } = scenario.target;
  const source = `Probed at ${describeShape(curve)}. ${describeReference(reference)}`;

  const measured = curve.points.map((point) => ({ ...point, ttftMs: ttftAt(point.ttftMs, ttftPercentile) }));

  function seriesOf(figureOf: (point: Point) => number | null): Series[] {
    const plot = (points: readonly Point[]) =>
      points.flatMap((point) => {
        const y = figureOf(point);
        return y === null ? [] : [{ x: point.concurrency, y }];
      });
    const probed = { name: `Your ${engine.name}`, colour: colourOf(engine), points: plot(measured), hasDots: true };
    if (!reference) return [probed];
    const isMeasured = reference.evidence === 'measured';
    const look = { colour: 'var(--edge)', hasDots: isMeasured, isDashed: !isMeasured };
    return [probed, { name: REFERENCE_NAMES[reference.evidence], points: plot(reference.points), ...look }];
  }

  return (
    <div className="grid grid-cols-1 gap-3 md:grid-cols-2">
      <LineChart
        title="How much does your endpoint serve?"
        source={source}
        series={seriesOf((point) => point.outputTokPerS)}
        x={CONCURRENCY_AXIS}
        y={THROUGHPUT_AXIS}
      />
      <LineChart
        title="How long does it keep users waiting?"
        source={source}
        series={seriesOf((point) => point.ttftMs)}
        x={CONCURRENCY_AXIS}
        y={{
          ...TTFT_AXIS,
          title: `${ttftPercentile === 'typical' ? 'Median' : `p${ttftPercentile}`} TTFT, ms`,
          guide: ttftMs === null ? undefined : { at: ttftMs, label: 'limit' },
        }}
      />
    </div>
  );
}
