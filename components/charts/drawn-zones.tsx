import { Bar, BarChart, type BarShapeProps, ReferenceDot, Tooltip, XAxis, YAxis } from 'recharts';
import { AXIS, CHART, LABEL, PIN, ReadOut, TEXT, TOOLTIP, TopTitle } from './look';
import { rangeOf } from './scales';
import type { Axis, LegendEntry } from './types';

interface Row {
  name: string;
  zones: (LegendEntry & { from: number; to: number })[];
}

interface Props {
  label: string;
  rowTitle: string;
  rows: Row[];
  x: Axis;
  domain: [number, number];
  here: { row: string; x: number };
}

/** Rows of coloured stretches along a log axis. */
export function DrawnZones({ label, rowTitle, rows, x, domain, here }: Props) {
  const places = Array.from({ length: Math.max(...rows.map(({ zones }) => zones.length)) }, (_, place) => place);
  const isHereOnRight = Math.log(here.x / domain[0]) > 0.6 * Math.log(domain[1] / domain[0]);
  const readOut = (row: Row | undefined) =>
    row && (
      <ReadOut
        title={`${rowTitle}: ${row.name}`}
        rows={row.zones.map((zone) => ({ ...zone, figure: `${x.format(zone.from)} to ${x.format(zone.to)}` }))}
      />
    );
  return (
    <BarChart
      {...CHART}
      aria-label={label}
      layout="vertical"
      data={rows}
      margin={{ top: 18, right: 16 }}
      barCategoryGap={0}
    >
      <TopTitle>{rowTitle}</TopTitle>
      <XAxis
        {...AXIS}
        type="number"
        scale="log"
        domain={domain}
        allowDataOverflow
        ticks={rangeOf(x, domain).ticks.filter((tick) => tick >= domain[0] && tick <= domain[1])}
        tickFormatter={(tick) => x.format(tick)}
        height={36}
        label={{ ...TEXT, value: x.title, position: 'insideBottom' }}
      />
      <YAxis {...AXIS} type="category" dataKey="name" width={32} axisLine={false} interval={0} />
      <Tooltip
        {...TOOLTIP}
        cursor={{ fill: 'none', stroke: 'var(--ink)' }}
        content={({ payload }) => readOut(payload[0]?.payload)}
      />
      {places.map((place) => (
        <Bar
          key={place}
          stackId="row"
          dataKey={({ zones }: Row) => zones[place] && [zones[place].from, zones[place].to]}
          isAnimationActive={false}
          // A pixel taller than its row, so that no seam shows between rows.
          shape={({ x, y, width, height, payload }: BarShapeProps) => (
            <rect {...{ x, y, width }} height={height + 1} fill={payload.zones[place]?.colour ?? 'none'} />
          )}
        />
      ))}
      <ReferenceDot
        x={here.x}
        y={here.row}
        {...PIN}
        label={{ ...LABEL, value: 'You are here', position: isHereOnRight ? 'left' : 'right' }}
      />
    </BarChart>
  );
}
