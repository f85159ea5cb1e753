import { CartesianGrid, Line, LineChart, ReferenceDot, ReferenceLine, XAxis, YAxis } from 'recharts';
import { linearTicks, logTicks } from '@/lib/base/ticks';
import type { Axis, PlotProps, Point } from './line-chart';

const TEXT = { fontSize: 11, fill: 'var(--muted)' };

function axisProps(axis: Axis, values: number[]) {
  const { shownPerUnit = 1 } = axis;
  const all = (axis.guide ? [...values, axis.guide.at] : values).map((value) => value * shownPerUnit);
  const shown = axis.isLog ? logTicks(Math.min(...all), Math.max(...all)) : linearTicks(Math.max(...all));
  const ticks = shown.map((tick) => tick / shownPerUnit);
  return {
    type: 'number',
    scale: axis.isLog ? 'log' : 'linear',
    domain: [ticks[0] ?? 0, ticks.at(-1) ?? 1],
    ticks,
    tickFormatter: (value: number) => (axis.formatTick ?? axis.format)(value),
    tick: TEXT,
    tickLine: false,
    stroke: 'var(--edge)',
  } as const;
}

export function Plot({ series, x, y }: PlotProps) {
  const points = series.flatMap((line) => line.points);
  const guide = { stroke: 'var(--muted)', strokeDasharray: '2 3' };
  return (
    <LineChart
      responsive
      width="100%"
      height="100%"
      accessibilityLayer={false}
      margin={{ top: 22, right: 16, bottom: 16, left: 0 }}
    >
      <CartesianGrid stroke="var(--line)" vertical={false} />
      <XAxis
        dataKey="x"
        {...axisProps(
          x,
          points.map((point) => point.x),
        )}
        height={22}
        label={{ value: x.title, position: 'bottom', offset: 0, ...TEXT }}
      />
      <YAxis
        dataKey="y"
        {...axisProps(
          y,
          points.map((point) => point.y),
        )}
        width={52}
        axisLine={false}
        label={() => (
          <text x={0} y={10} {...TEXT}>
            {y.title}
          </text>
        )}
      />
      {x.guide && (
        <ReferenceLine x={x.guide.at} {...guide} label={{ value: x.guide.label, position: 'insideTopLeft', ...TEXT }} />
      )}
      {y.guide && (
        <ReferenceLine y={y.guide.at} {...guide} label={{ value: y.guide.label, position: 'insideTopLeft', ...TEXT }} />
      )}
      {series.map(({ name, colour, points: data, isDashed, isStepped, hasDots }) => (
        <Line
          key={name}
          data={data}
          dataKey="y"
          type={isStepped ? 'stepAfter' : 'linear'}
          stroke={colour}
          strokeWidth={isDashed ? 1.5 : 2}
          strokeDasharray={isDashed ? '5 4' : undefined}
          activeDot={false}
          isAnimationActive={false}
          dot={
            (hasDots || data.length === 1) &&
            (({ cx, cy, payload }: { cx?: number; cy?: number; payload: Point }) => (
              <circle key={payload.x} cx={cx} cy={cy} r={3} fill={colour}>
                <title>{`${name}: ${x.format(payload.x)}, ${y.format(payload.y)}`}</title>
              </circle>
            ))
          }
        />
      ))}
      {series.map(
        ({ name, colour, mark }) =>
          mark && <ReferenceDot key={name} {...mark} r={6} fill="none" stroke={colour} strokeWidth={2} />,
      )}
    </LineChart>
  );
}
