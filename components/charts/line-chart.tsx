import { DataTable } from '../ui/data-table';
import { ChartFrame } from './chart-frame';
import { Plot, type PlotProps } from './plot';

export type { Axis, Point, Series } from './plot';

interface Props extends PlotProps {
  title: string;
  source: string;
  className?: string;
  isInSection?: boolean;
}

function SeriesTable({ title, series, x, y }: Props) {
  const rows = series.flatMap(({ name, points }) =>
    points.map((point) => [name, x.format(point.x), y.format(point.y)]),
  );
  return <DataTable label={title} header={['Series', x.title, y.title]} rows={rows} />;
}

/** Lines with a title, legend, source and table. */
export function LineChart(props: Props) {
  const { title, className, isInSection, x, y, callout } = props;
  const series = props.series.filter(({ points }) => points.length > 0);
  const source = props.source + (series.some(({ isDashed }) => isDashed) ? ' Dashed: not measured.' : '');
  return (
    <ChartFrame
      title={title}
      legend={series}
      source={source}
      className={className}
      isInSection={isInSection}
      table={<SeriesTable {...props} />}
    >
      <div
        role="img"
        aria-label={`${y.title} against ${x.title}. ${callout ? `${callout.label}. ` : ''}The figures are in the table below.`}
        className="h-56"
      >
        {series.length > 0 ? (
          <Plot series={series} x={x} y={y} callout={callout} />
        ) : (
          <p className="grid h-full place-items-center text-xs text-muted">Nothing to draw.</p>
        )}
      </div>
    </ChartFrame>
  );
}
