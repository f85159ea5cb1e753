import { unique } from '@/lib/base/collections';
import { formatCount, formatDate, formatList, formatNumber } from '@/lib/base/format';
import { engineById, gpuById, modelById, sourceById } from '@/lib/catalog/catalog';
import { precisionName } from '@/lib/catalog/precision';
import type { Curve } from '@/lib/catalog/schema';
import { isFlagged } from '@/lib/options/evidence';
import { isAllAtOnce } from '@/lib/performance/choose-curve';
import { isThroughputDerived, loadPointsOf, ttftAt } from '@/lib/performance/load-points';
import { serverOfRun } from '@/lib/performance/server';
import { describeShape, techniquesOf } from '@/lib/wording/option';
import { CONCURRENCY_AXIS, THROUGHPUT_AXIS, TTFT_AXIS } from '../charts/axes';
import { LineChart, type Point, type Series } from '../charts/line-chart';
import { DataTable } from '../ui/data-table';
import { colourOf } from '../ui/engine-name';
import { Fold } from '../ui/fold';
import { Notice } from '../ui/notice';
import { CurveSource } from '../working/curve-source';

const MAX_PLOTTED = 8;

const variantOf = (curve: Curve): string => techniquesOf(serverOfRun(curve)).join(', ');

const CONDITIONS = [
  (curve: Curve) => modelById(curve.model).name,
  (curve: Curve) => `${curve.gpus} × ${gpuById(curve.gpu).name}`,
  (curve: Curve) => precisionName(curve.precision),
  describeShape,
  variantOf,
  ({ expertParallel = 1 }: Curve) => (expertParallel > 1 ? `expert parallel ${expertParallel}` : ''),
  ({ tuning }: Curve) => (tuning === 'defaults' ? 'default settings' : ''),
  (curve: Curve) => sourceById(curve.source).name,
  (curve: Curve) => formatDate(curve.date),
];

/** What the legend leaves out, because every curve has it. */
const sharedBy = (curves: readonly Curve[]): string =>
  CONDITIONS.map((trait) => unique(curves.map(trait)))
    .flatMap((values) => (values.length === 1 && values[0] ? values : []))
    .join(' · ');

/** A number, which the curve's dots carry too, and then what tells it apart from the others on screen. */
function namesOf(curves: readonly Curve[]): string[] {
  const traits = CONDITIONS.filter((trait) => unique(curves.map(trait)).length > 1);
  return curves.map((curve, index) =>
    [`${index + 1}. ${engineById(curve.engine).name}`, ...traits.map((trait) => trait(curve))]
      .filter(Boolean)
      .join(', '),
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
  const rows = curve.points.map(({ concurrency, outputTokPerS, ttftMs, tpotMs, run }) => {
    const load = loadPointsOf(curve).find((point) => point.concurrency === concurrency);
    const throughput = cell(load?.outputTokPerS) + (load && !outputTokPerS ? ' (derived)' : '');
    return [
      cell(concurrency) + (run ? ` (${[formatDate(run.date), run.engineVersion].filter(Boolean).join(', ')})` : ''),
      throughput,
      ...[ttftMs?.mean, ttftMs?.p50, ttftMs?.p95, ttftMs?.p99, tpotMs?.mean, tpotMs?.p50].map(cell),
    ];
  });
  const header = [
    'Concurrency',
    'Output tokens/s',
    'TTFT mean, ms',
    'p50',
    'p95',
    'p99',
    'Time per token mean, ms',
    'p50',
  ];
  return <DataTable label={name} header={header} rows={rows} leftColumns={[]} />;
}

const warningOn = (numbers: string[], fault: string): string[] =>
  numbers.length > 0 ? [`${numbers.length > 1 ? 'Curves' : 'Curve'} ${formatList(numbers)}: ${fault}`] : [];

export function CurveViews({ curves, unlisted }: { curves: readonly Curve[]; unlisted: number }) {
  const names = namesOf(curves);
  const named = curves.map((curve, index) => ({
    curve,
    name: names[index] ?? '',
    isOverLimit: isFlagged(curve, modelById(curve.model)),
  }));
  const plotted = named.slice(0, MAX_PLOTTED);
  const seriesOf = (pointsOf: (curve: Curve) => Point[]): Series[] =>
    plotted.map(({ curve, name }, index) => ({
      name,
      colour: colourOf(engineById(curve.engine)),
      points: pointsOf(curve),
      hasDots: true,
      dotLabel: `${index + 1}`,
    }));
  const source = `Source: ${unique(plotted.map(({ curve }) => sourceById(curve.source).name)).join(', ')}.`;
  const isDerived = plotted.some(({ curve }) => isThroughputDerived(curve));
  const tooFast = plotted.flatMap(({ isOverLimit }, index) => (isOverLimit ? `${index + 1}` : []));
  const allAtOnce = plotted.flatMap(({ curve }, index) => (isAllAtOnce(curve) ? `${index + 1}` : []));
  const warnings = [
    warningOn(tooFast, "faster than the GPU's memory bandwidth allows."),
    warningOn(allAtOnce, 'all requests were sent at once, so throughput is the peak, and TTFT is mostly queueing.'),
  ].flat();
  const caption = [sharedBy(curves), ...warnings];
  return (
    <>
      {curves.length > MAX_PLOTTED && (
        <Notice>{`The charts show ${MAX_PLOTTED} of ${curves.length + unlisted} curves. Narrow the filters to see others.`}</Notice>
      )}
      {warnings.map((warning) => (
        <Notice key={warning} tone="warning">
          {warning}
        </Notice>
      ))}
      <div className="grid gap-3 md:grid-cols-2">
        <LineChart
          title="Throughput by concurrency"
          series={seriesOf(throughputOf)}
          source={isDerived ? `${source} Some throughput is derived from latency, about 2% high.` : source}
          caption={caption}
          x={CONCURRENCY_AXIS}
          y={THROUGHPUT_AXIS}
        />
        <LineChart
          title="Time to first token (TTFT) by concurrency"
          series={seriesOf(ttftOf)}
          source={`${source} Median, or mean where no median was published.`}
          caption={caption}
          x={CONCURRENCY_AXIS}
          y={TTFT_AXIS}
        />
      </div>
      <div className="card divide-y divide-line px-4">
        {named.map(({ curve, name, isOverLimit }) => (
          <Fold
            key={name}
            title={name}
            summary={isOverLimit ? 'exceeds the hardware limit' : formatCount(curve.points.length, 'point')}
          >
            <CurveSource curve={curve} />
            <PointsTable curve={curve} name={name} />
          </Fold>
        ))}
        {unlisted > 0 && <p className="py-2 text-xs text-muted">Narrow the filters to see the other {unlisted}.</p>}
      </div>
    </>
  );
}
