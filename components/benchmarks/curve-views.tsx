import { unique } from '@/lib/base/collections';
import { formatCount, formatNumber } from '@/lib/base/format';
import { engineById, gpuById, modelById } from '@/lib/catalog/catalog';
import { precisionName } from '@/lib/catalog/precision';
import type { Curve } from '@/lib/catalog/schema';
import { isFlagged } from '@/lib/options/evidence';
import { isSpeculative } from '@/lib/performance/hardware-limit';
import { loadPointsOf, ttftAt } from '@/lib/performance/load-points';
import { describeShape, describeSource } from '@/lib/wording/option';
import { CONCURRENCY_AXIS, THROUGHPUT_AXIS, TTFT_AXIS } from '../charts/axes';
import { LineChart, type Point, type Series } from '../charts/line-chart';
import { DataTable } from '../ui/data-table';
import { colourOf } from '../ui/engine-name';
import { Fold } from '../ui/fold';
import { Notice } from '../ui/notice';
import { CurveSource } from '../working/curve-source';

const MAX_PLOTTED = 8;
const MAX_LISTED = 40;

/** What tells the curves on screen apart, and nothing that they share. */
function namesOf(curves: readonly Curve[]): string[] {
  const traits = [
    (curve: Curve) => `${curve.gpus} × ${gpuById(curve.gpu).name}`,
    (curve: Curve) => precisionName(curve.precision),
    describeShape,
    describeSource,
    (curve: Curve) => (isSpeculative(curve) ? 'speculative' : ''),
    (curve: Curve) => ((curve.expertParallel ?? 1) > 1 ? `EP ${curve.expertParallel}` : ''),
  ].filter((trait) => unique(curves.map(trait)).length > 1);
  const names = curves.map((curve) =>
    [`${engineById(curve.engine).name} ${curve.engineVersion ?? ''}`.trim(), ...traits.map((trait) => trait(curve))]
      .filter(Boolean)
      .join(', '),
  );
  return names.map((name, index) =>
    names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} (${index + 1})`,
  );
}

const throughputOf = (curve: Curve): Point[] =>
  loadPointsOf(curve).map((point) => ({ x: point.concurrency, y: point.outputTokPerS }));

const ttftOf = (curve: Curve): Point[] =>
  curve.points.flatMap(({ concurrency, ttftMs }) => {
    const y = ttftAt(ttftMs, 'typical');
    return y === null ? [] : [{ x: concurrency, y }];
  });

function PointsTable({ curve, name }: { curve: Curve; name: string }) {
  const cell = (value: number | undefined) => (value === undefined ? '–' : formatNumber(value));
  const rows = curve.points.map(({ concurrency, ttftMs, tpotMs }) => {
    const load = loadPointsOf(curve).find((point) => point.concurrency === concurrency);
    const throughput = cell(load?.outputTokPerS) + (load?.isThroughputDerived ? ' (derived)' : '');
    return [
      cell(concurrency),
      throughput,
      ...[ttftMs?.mean, ttftMs?.p50, ttftMs?.p95, ttftMs?.p99, tpotMs?.mean, tpotMs?.p50].map(cell),
    ];
  });
  const header = [
    'Concurrency',
    'Output tok/s',
    'TTFT mean, ms',
    'p50',
    'p95',
    'p99',
    'Time per token mean, ms',
    'p50',
  ];
  return <DataTable label={name} header={header} rows={rows} leftColumns={[]} />;
}

export function CurveViews({ curves }: { curves: readonly Curve[] }) {
  const names = namesOf(curves);
  const named = curves.map((curve, index) => ({
    curve,
    name: names[index] ?? '',
    isOverLimit: isFlagged(curve, modelById(curve.model)),
  }));
  const plotted = named.slice(0, MAX_PLOTTED);
  const seriesOf = (pointsOf: (curve: Curve) => Point[]): Series[] =>
    plotted.map(({ curve, name }) => ({
      name,
      colour: colourOf(engineById(curve.engine)),
      points: pointsOf(curve),
      hasDots: true,
    }));
  const source = `Source: ${unique(plotted.map(({ curve }) => describeSource(curve))).join('; ')}.`;
  const isDerived = plotted.some(({ curve }) => loadPointsOf(curve).some((point) => point.isThroughputDerived));
  return (
    <>
      {curves.length > MAX_PLOTTED && (
        <Notice>{`The charts show ${MAX_PLOTTED} of ${curves.length} curves. Narrow the filters to choose which.`}</Notice>
      )}
      {plotted.some(({ isOverLimit }) => isOverLimit) && (
        <Notice tone="warning">
          Some of these curves are faster than the GPU's memory bandwidth allows. They are marked below.
        </Notice>
      )}
      <div className="grid gap-3 md:grid-cols-2">
        <LineChart
          title="Throughput against concurrency"
          series={seriesOf(throughputOf)}
          source={isDerived ? `${source} Some throughput is derived from latency, about 2% high.` : source}
          x={CONCURRENCY_AXIS}
          y={THROUGHPUT_AXIS}
        />
        <LineChart
          title="TTFT against concurrency"
          series={seriesOf(ttftOf)}
          source={`${source} The median, or the mean where that is all there is.`}
          x={CONCURRENCY_AXIS}
          y={TTFT_AXIS}
        />
      </div>
      <div className="card divide-y divide-line px-4">
        {named.slice(0, MAX_LISTED).map(({ curve, name, isOverLimit }) => (
          <Fold
            key={name}
            title={name}
            summary={isOverLimit ? 'exceeds the hardware limit' : formatCount(curve.points.length, 'point')}
          >
            <CurveSource curve={curve} />
            <PointsTable curve={curve} name={name} />
          </Fold>
        ))}
        {curves.length > MAX_LISTED && (
          <p className="py-2 text-xs text-muted">Narrow the filters to see the other {curves.length - MAX_LISTED}.</p>
        )}
      </div>
    </>
  );
}
