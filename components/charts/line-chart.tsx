import dynamic from 'next/dynamic';
import { DataTable } from '../ui/data-table';
import { ChartFrame, type LegendEntry } from './chart-frame';

const Plot = dynamic(() => import('./plot').then((module) => module.Plot), { ssr: false });

export interface Point {
  x: number;
  y: number;
}

export interface Series extends LegendEntry {
  points: Point[];
  /** Dashes mean that nobody measured it. */
  isDashed?: boolean;
  /** Each point holds until the next. */
  isStepped?: boolean;
  /** Dots mean measured points. */
  hasDots?: boolean;
  /** A ringed point, such as where the plan runs. */
  mark?: Point;
}

export interface Axis {
  title: string;
  format(value: number): string;
  /** A shorter form for the ticks. */
  formatTick?(value: number): string;
  /** What `format` multiplies a value by, such as an exchange rate. Ticks are round as shown. */
  shownPerUnit?: number;
  isLog?: boolean;
  /** A labelled line across the chart at this value. */
  guide?: { at: number; label: string };
}

export interface PlotProps {
  series: Series[];
  x: Axis;
  y: Axis;
}

interface Props extends PlotProps {
  title: string;
  source: string;
  className?: string;
}

function SeriesTable({ title, series, x, y }: Props) {
  const rows = series.flatMap(({ name, points }) =>
    points.map((point) => [name, x.format(point.x), y.format(point.y)]),
  );
  return <DataTable label={title} header={['Series', x.title, y.title]} rows={rows} />;
}

/** Lines with a title, legend, source and table. Recharts loads only once one is on the page. */
export function LineChart(props: Props) {
  const { title, className, x, y } = props;
  const series = props.series.filter(({ points }) => points.length > 0);
  const source = props.source + (series.some(({ isDashed }) => isDashed) ? ' Dashed: not measured.' : '');
  return (
    <ChartFrame title={title} legend={series} source={source} className={className} table={<SeriesTable {...props} />}>
      <div
        role="img"
        aria-label={`${y.title} against ${x.title}. The figures are in the table below.`}
        className="h-56"
      >
        {series.length > 0 ? (
          <Plot series={series} x={x} y={y} />
        ) : (
          <p className="grid h-full place-items-center text-xs text-muted">Nothing to draw.</p>
        )}
      </div>
    </ChartFrame>
  );
}
