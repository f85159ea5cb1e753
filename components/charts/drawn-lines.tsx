import {
  CartesianGrid,
  type DotItemDotProps,
  Line,
  LineChart,
  ReferenceDot,
  ReferenceLine,
  Tooltip,
  XAxis,
  YAxis,
} from 'recharts';
import { figureOn } from './axes';
import { AXIS, CHART, GUIDE, LABEL, PIN, ReadOut, TEXT, TOOLTIP, TopTitle } from './look';
import { rangeOf, type Stop, stopsOf } from './scales';
import type { Axis, LinePlot, Point, Series } from './types';

const DOT_TEXT = { fontSize: 9, fontWeight: 700, fill: 'var(--surface)', textAnchor: 'middle' } as const;

function axisOf(axis: Axis, values: number[], endsOnTick?: boolean) {
  const { domain, ticks } = rangeOf(axis, values, endsOnTick);
  const [from = 0, to = 1] = domain;
  const stretch = axis.isLog ? Math.log : Number;
  return {
    props: {
      ...AXIS,
      type: 'number',
      scale: axis.isLog ? 'log' : 'linear',
      domain,
      ticks,
      interval: 'preserveStartEnd',
      tickFormatter: (tick: number) => (axis.formatTick ?? axis.format)(tick),
    } as const,
    shareAt: (value: number) => (stretch(value) - stretch(from)) / (stretch(to) - stretch(from)),
  };
}

function dotOf({ colour, hasDots, dotLabel, points }: Series) {
  if (!hasDots && points.length > 1) return false;
  return ({ cx, cy }: DotItemDotProps) =>
    cy != null && (
      <g>
        <circle cx={cx} cy={cy} r={dotLabel ? 6 : 3} fill={colour} />
        <text x={cx} y={cy} dy={3} {...DOT_TEXT}>
          {dotLabel}
        </text>
      </g>
    );
}

/** A point's label, which leans away from the nearer edge so that a narrow chart does not cut it. */
function calloutLabel(text: string, shareAcross: number, shareUp: number) {
  const textAnchor = shareAcross < 0.25 ? 'start' : shareAcross > 0.7 ? 'end' : 'middle';
  return ({ viewBox: { x, y } }: { viewBox: Point }) => (
    <text data-callout x={x + 4} y={y + (shareUp < 0.11 ? -6 : 22)} textAnchor={textAnchor} {...LABEL}>
      {text}
    </text>
  );
}

export function DrawnLines({ label, ...plot }: LinePlot & { label: string }) {
  const { series, x, y, callout } = plot;
  const stops = stopsOf(plot);
  const points = [...series.flatMap((line) => [...line.points, line.mark ?? []]), callout ?? []].flat();
  const across = axisOf(
    x,
    points.map((point) => point.x),
  );
  const up = axisOf(
    y,
    points.map((point) => point.y),
    true,
  );

  function readOut(stop: Stop | undefined) {
    const rows = series.flatMap((line, index) => {
      const height = stop?.heights[index];
      return height == null ? [] : [{ ...line, figure: figureOn(y, height, line) }];
    });
    return stop && <ReadOut title={`${x.title}: ${x.format(stop.x)}`} rows={rows} />;
  }

  return (
    <LineChart {...CHART} aria-label={label} data={stops} margin={{ top: 24, right: 16 }}>
      <TopTitle>{y.title}</TopTitle>
      <CartesianGrid vertical={false} stroke="var(--line)" syncWithTicks />
      <XAxis {...across.props} dataKey="x" height={36} label={{ ...TEXT, value: x.title, position: 'insideBottom' }} />
      <YAxis {...up.props} width={52} axisLine={false} />
      <Tooltip
        {...TOOLTIP}
        cursor={{ stroke: 'var(--edge)' }}
        content={({ payload }) => readOut(payload[0]?.payload)}
      />
      {series.map((line, index) => (
        <Line
          key={line.name}
          name={line.name}
          data-series={line.name}
          dataKey={`heights[${index}]`}
          type={line.isStepped ? 'stepAfter' : 'linear'}
          connectNulls
          stroke={line.colour}
          strokeWidth={line.isDashed ? 1.5 : 2}
          strokeDasharray={line.isDashed ? '5 4' : undefined}
          dot={dotOf(line)}
          activeDot={{ r: 4, stroke: 'var(--surface)' }}
          isAnimationActive={false}
        />
      ))}
      {series.map(
        ({ name, colour, mark }) =>
          mark && <ReferenceDot key={name} {...mark} r={5} fill="none" stroke={colour} strokeWidth={2} />,
      )}
      {x.guide && (
        <ReferenceLine
          {...GUIDE}
          x={x.guide.at}
          label={{
            ...LABEL,
            value: x.guide.label,
            position: across.shareAt(x.guide.at) > 0.6 ? 'insideTopRight' : 'insideTopLeft',
          }}
        />
      )}
      {y.guide && (
        <ReferenceLine
          {...GUIDE}
          y={y.guide.at}
          label={{ ...LABEL, value: y.guide.label, position: 'insideTopLeft' }}
        />
      )}
      {callout && (
        <ReferenceDot
          x={callout.x}
          y={callout.y}
          {...PIN}
          label={calloutLabel(callout.label, across.shareAt(callout.x), up.shareAt(callout.y))}
        />
      )}
    </LineChart>
  );
}
