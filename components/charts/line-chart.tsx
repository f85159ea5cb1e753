import { DataTable } from '../ui/data-table';
import { figureOn } from './axes';
import { ChartFrame } from './chart-frame';
import { Lines } from './drawings';
import type { LinePlot } from './types';

export type { Axis, Point, Series } from './types';

interface Props extends LinePlot {
  title: string;
  source: string;
  caption?: readonly string[];
  className?: string;
  isInSection?: boolean;
}

function SeriesTable({ title, series, x, y }: LinePlot & { title: string }) {
  const rows = series.flatMap((line) =>
    line.points.map((point) => [line.name, x.format(point.x), figureOn(y, point.y, line)]),
  );
  return <DataTable label={title} header={['Series', x.title, y.title]} rows={rows} />;
}

/** Lines with a title, legend, source and table. */
export function LineChart({ series: all, x, y, callout, ...frame }: Props) {
  const series = all.filter(({ points }) => points.length > 0);
  const source = frame.source + (series.some(({ isDashed }) => isDashed) ? ' Dashed: not measured.' : '');
  const label = `${y.title} against ${x.title}.${callout ? ` ${callout.label}.` : ''}`;
  return (
    <ChartFrame
      {...frame}
      legend={series}
      source={source}
      table={<SeriesTable title={frame.title} series={series} x={x} y={y} />}
    >
      {(isShown) => (
        <div className="h-56">
          {series.some(isShown) ? (
            <Lines label={label} series={series.filter(isShown)} x={x} y={y} callout={callout} />
          ) : (
            <p className="grid h-full place-items-center text-xs text-muted">Nothing to draw.</p>
          )}
        </div>
      )}
    </ChartFrame>
  );
}
