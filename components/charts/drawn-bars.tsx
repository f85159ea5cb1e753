import { Bar, BarChart, CartesianGrid, ReferenceLine, Tooltip, XAxis, YAxis } from 'recharts';
import { AXIS, CHART, GUIDE, LABEL, ReadOut, TEXT, TOOLTIP } from './look';
import { rangeOf } from './scales';
import type { Axis, LegendEntry } from './types';

interface Props {
  label: string;
  /** A group of bars for each. */
  names: string[];
  /** A value for each name, or null where it has none. */
  series: (LegendEntry & { values: (number | null)[] })[];
  x: Axis;
}

export function DrawnBars({ label, names, series, x }: Props) {
  const rows = names.map((name, index) => ({ name, values: series.map(({ values }) => values[index] ?? null) }));
  const range = rangeOf(x, [0, ...series.flatMap(({ values }) => values.flatMap((value) => value ?? []))], true);
  function readOut(row: (typeof rows)[number] | undefined) {
    const figures = series.map((bars, index) => {
      const value = row?.values[index];
      return { ...bars, figure: value == null ? 'none' : x.format(value) };
    });
    return row && <ReadOut title={row.name} rows={figures} />;
  }
  return (
    <BarChart {...CHART} aria-label={label} layout="vertical" data={rows} margin={{ top: 16, right: 20 }} barGap={2}>
      <CartesianGrid horizontal={false} stroke="var(--line)" syncWithTicks />
      <XAxis
        {...AXIS}
        {...range}
        type="number"
        tickFormatter={(tick) => (x.formatTick ?? x.format)(tick)}
        height={36}
        label={{ ...TEXT, value: x.title, position: 'insideBottom' }}
      />
      <YAxis {...AXIS} type="category" dataKey="name" width={140} interval={0} />
      <Tooltip
        {...TOOLTIP}
        filterNull={false}
        cursor={{ fill: 'var(--sunken)' }}
        content={({ payload }) => readOut(payload[0]?.payload)}
      />
      {series.map(({ name, colour }, index) => (
        <Bar key={name} name={name} dataKey={`values[${index}]`} fill={colour} barSize={8} isAnimationActive={false} />
      ))}
      {x.guide && (
        <ReferenceLine {...GUIDE} x={x.guide.at} label={{ ...LABEL, value: x.guide.label, position: 'top' }} />
      )}
    </BarChart>
  );
}
