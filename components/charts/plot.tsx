import { toDigits } from '@/lib/base/statistics';
import { linearTicks, logTicks } from '@/lib/base/ticks';

export interface Point {
  x: number;
  y: number;
}

export interface Series {
  name: string;
  colour: string;
  points: Point[];
  /** Dashes mean that nobody measured it. */
  isDashed?: boolean;
  /** Each point holds until the next. */
  isStepped?: boolean;
  /** Dots mean measured points. */
  hasDots?: boolean;
  /** A character in each dot, which tells lines of one colour apart. */
  dotLabel?: string;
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
  /** A linear axis starts at zero unless it is zoomed in on its values. */
  isZoomed?: boolean;
  /** A labelled line across the chart at this value. */
  guide?: { at: number; label: string };
}

export interface PlotProps {
  series: Series[];
  x: Axis;
  y: Axis;
  /** A labelled point, such as a break-even. */
  callout?: Point & { label: string };
}

export const CHART_TEXT = { fontSize: 11, fill: 'var(--muted)' };
/** For words that lie over lines. */
export const CHART_LABEL = {
  fontSize: 11,
  fontWeight: 600,
  fill: 'var(--ink)',
  stroke: 'var(--surface)',
  strokeWidth: 4,
  strokeLinejoin: 'round',
  paintOrder: 'stroke',
} as const;
const DOT_TEXT = { fontSize: 9, fontWeight: 700, fill: 'var(--surface)', textAnchor: 'middle' } as const;
const GUIDE = { stroke: 'var(--muted)', strokeDasharray: '2 3' };

/** Round ticks that enclose the values, and each value's place between the first and the last, in percent. */
function scaleOf({ shownPerUnit = 1, guide, isLog, isZoomed }: Axis, values: number[], isUpward = false) {
  // To twelve digits, so that a round value stays round through a change of unit.
  const shown = [...values, guide?.at ?? []].flat().map((value) => toDigits(value * shownPerUnit, 12));
  const [min, max] = [Math.min(...shown.filter((value) => !isLog || value > 0)), Math.max(...shown)];
  const ticks = (isLog ? logTicks(min, max) : linearTicks(isZoomed ? min : 0, max)).map((tick) => tick / shownPerUnit);
  const stretch = isLog ? Math.log : Number;
  const [from, to] = [stretch(ticks[0] ?? 0), stretch(ticks.at(-1) ?? 1)];
  function place(value: number): number {
    const share = Math.max(0, (stretch(value) - from) / (to - from));
    // Rounded, because the server's logarithms and the browser's can differ in the last digit.
    return Math.round((isUpward ? 1 - share : share) * 1e4) / 100;
  }
  return { ticks, place, at: (value: number) => `${place(value)}%` };
}

/** Beside a point, on the side that has more room. */
export const labelSide = (percentAcross: number, gap: number) =>
  percentAcross > 60 ? ({ dx: -gap, textAnchor: 'end' } as const) : { dx: gap };

/** Positions are percentages, so that the server can draw it for any width, and its text never stretches. */
export function Plot({ series, x, y, callout }: PlotProps) {
  const points = [...series.flatMap((line) => [...line.points, line.mark ?? []]), callout ?? []].flat();
  const across = scaleOf(
    x,
    points.map((point) => point.x),
  );
  const up = scaleOf(
    y,
    points.map((point) => point.y),
    true,
  );
  const centre = (point: Point) => ({ cx: across.at(point.x), cy: up.at(point.y) });
  const pathOf = ({ points, isStepped }: Series) =>
    points
      .map((point, index) => {
        const [left, top] = [across.place(point.x), up.place(point.y)];
        return index === 0 ? `M${left},${top}` : isStepped ? `H${left}V${top}` : `L${left},${top}`;
      })
      .join('');
  return (
    <div className="size-full pt-6 pr-4 pb-9 pl-13">
      <svg aria-hidden="true" className="size-full overflow-visible">
        <text x={-52} y={-13} {...CHART_TEXT}>
          {y.title}
        </text>
        {up.ticks.map((tick) => (
          <g key={tick}>
            <line x2="100%" y1={up.at(tick)} y2={up.at(tick)} stroke="var(--line)" />
            <text x={-6} y={up.at(tick)} dy={4} textAnchor="end" {...CHART_TEXT}>
              {(y.formatTick ?? y.format)(tick)}
            </text>
          </g>
        ))}
        <line x2="100%" y1="100%" y2="100%" stroke="var(--edge)" />
        {across.ticks.map((tick) => (
          <text key={tick} x={across.at(tick)} y="100%" dy={16} textAnchor="middle" {...CHART_TEXT}>
            {(x.formatTick ?? x.format)(tick)}
          </text>
        ))}
        <text x="50%" y="100%" dy={32} textAnchor="middle" {...CHART_TEXT}>
          {x.title}
        </text>
        {x.guide && <line x1={across.at(x.guide.at)} x2={across.at(x.guide.at)} y2="100%" {...GUIDE} />}
        {y.guide && <line x2="100%" y1={up.at(y.guide.at)} y2={up.at(y.guide.at)} {...GUIDE} />}
        <svg aria-hidden="true" viewBox="0 0 100 100" preserveAspectRatio="none" overflow="visible">
          {series.map((line) => (
            <path
              key={line.name}
              data-series={line.name}
              d={pathOf(line)}
              fill="none"
              stroke={line.colour}
              strokeWidth={line.isDashed ? 1.5 : 2}
              strokeDasharray={line.isDashed ? '5 4' : undefined}
              vectorEffect="non-scaling-stroke"
            />
          ))}
        </svg>
        {series.map(({ name, colour, points, hasDots, dotLabel, mark }) => (
          <g key={name}>
            {(hasDots || points.length === 1) &&
              points.map((point) => (
                <g key={`${point.x}/${point.y}`}>
                  <title>{`${name}: ${x.format(point.x)}, ${y.format(point.y)}`}</title>
                  <circle {...centre(point)} r={dotLabel ? 6 : 3} fill={colour} />
                  {dotLabel && (
                    <text x={across.at(point.x)} y={up.at(point.y)} dy={3} {...DOT_TEXT}>
                      {dotLabel}
                    </text>
                  )}
                </g>
              ))}
            {mark && <circle {...centre(mark)} r={5} fill="none" stroke={colour} strokeWidth={2} />}
          </g>
        ))}
        {x.guide && (
          <text x={across.at(x.guide.at)} y={11} {...labelSide(across.place(x.guide.at), 5)} {...CHART_LABEL}>
            {x.guide.label}
          </text>
        )}
        {y.guide && (
          <text x={5} y={up.at(y.guide.at)} dy={13} {...CHART_LABEL}>
            {y.guide.label}
          </text>
        )}
        {callout && (
          <g data-callout>
            <circle {...centre(callout)} r={4} fill="var(--ink)" stroke="var(--surface)" />
            <text
              x={across.at(callout.x)}
              y={up.at(callout.y)}
              dy={up.place(callout.y) > 85 ? -9 : 17}
              {...labelSide(across.place(callout.x), 6)}
              {...CHART_LABEL}
            >
              {callout.label}
            </text>
          </g>
        )}
      </svg>
    </div>
  );
}
