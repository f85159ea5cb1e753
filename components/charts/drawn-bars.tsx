import { Bar, BarChart, CartesianGrid, ReferenceLine, Text, Tooltip, XAxis, YAxis } from 'recharts';
import { sum } from '@/lib/base/statistics';
import { AXIS, CHART, GUIDE, LABEL, ReadOut, TEXT, TOOLTIP } from './look';
import { rangeOf } from './scales';
import type { BarPlot, BarRow } from './types';

const NAME_PX = 124;

function rowLabel(row: BarRow | undefined, x: number, y: number) {
  const place = { x, y, textAnchor: 'end' } as const;
  return (
    <g>
      <Text {...place} style={TEXT} width={NAME_PX - 4} maxLines={2} verticalAnchor={row?.note ? 'end' : 'middle'}>
        {row?.name}
      </Text>
      <text {...place} {...LABEL} dy={13}>
        {row?.note}
      </text>
    </g>
  );
}

export function DrawnBars({ label, rows, series, x, isStacked }: BarPlot & { label: string }) {
  const valuesOf = (row: BarRow) => series.map(({ name }) => row.values[name] ?? 0);
  const lengths = rows.flatMap((row) => (isStacked ? sum(valuesOf(row)) : valuesOf(row)));
  function readOut(row: BarRow | undefined) {
    const figures = series.map((entry) => {
      const value = row?.values[entry.name];
      return { ...entry, figure: value == null ? 'none' : (entry.format ?? x.format)(value) };
    });
    return row && <ReadOut title={row.name} rows={figures} />;
  }
  return (
    <BarChart {...CHART} aria-label={label} layout="vertical" data={rows} margin={{ top: 16, right: 20 }} barGap={2}>
      <CartesianGrid horizontal={false} stroke="var(--line)" syncWithTicks />
      <XAxis
        {...AXIS}
        {...rangeOf(x, [0, ...lengths], true)}
        type="number"
        tickFormatter={(tick) => (x.formatTick ?? x.format)(tick)}
        height={36}
        label={{ ...TEXT, value: x.title, position: 'insideBottom' }}
      />
      <YAxis
        {...AXIS}
        type="category"
        dataKey="name"
        width={NAME_PX}
        interval={0}
        tick={(tick) => rowLabel(rows[tick.index], Number(tick.x), Number(tick.y))}
      />
      <Tooltip
        {...TOOLTIP}
        filterNull={false}
        cursor={{ fill: 'var(--sunken)' }}
        content={({ payload }) => readOut(payload[0]?.payload)}
      />
      {series.map(({ name, colour }) => (
        <Bar
          key={name}
          name={name}
          dataKey={(row: BarRow) => row.values[name]}
          stackId={isStacked ? 'row' : undefined}
          fill={colour}
          barSize={isStacked ? 16 : 8}
          isAnimationActive={false}
        />
      ))}
      {x.guide && (
        <ReferenceLine {...GUIDE} x={x.guide.at} label={{ ...LABEL, value: x.guide.label, position: 'top' }} />
      )}
    </BarChart>
  );
}
