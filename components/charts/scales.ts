import { scaleLinear, scaleLog } from 'd3-scale';
import { unique } from '@/lib/base/collections';
import type { Axis, LinePlot, Series } from './types';

const TICKS = 4;
/** A log axis looks this far past its values, where rounding it to a power of ten would waste half the chart. */
const LOG_MARGIN = 1.25;

function logRange(values: number[]) {
  const positive = values.filter((value) => value > 0);
  const [least, most] = positive.length > 0 ? [Math.min(...positive), Math.max(...positive)] : [1, 10];
  const domain = [least / LOG_MARGIN, most * LOG_MARGIN];
  const candidates = scaleLog().domain(domain).ticks();
  const leading = most / least > 300 ? /^1e/ : most / least > 30 ? /^[13]e/ : /^[125]e/;
  const round = candidates.filter((tick) => leading.test(Number(tick.toPrecision(6)).toExponential()));
  return { domain, ticks: round.length > 1 ? round : scaleLinear().domain(domain).ticks(TICKS) };
}

function linearRange(values: number[], { isZoomed, isWhole }: Axis, endsOnTick: boolean) {
  const least = Math.min(...values, isZoomed ? Infinity : 0);
  const most = Math.max(...values);
  const scale = scaleLinear().domain([least, most > least ? most : least + 1]);
  if (endsOnTick) scale.nice(TICKS);
  return { domain: scale.domain(), ticks: scale.ticks(TICKS).filter((tick) => !isWhole || Number.isInteger(tick)) };
}

/** What an axis spans, and its ticks, which are round in the unit that is shown. */
export function rangeOf(axis: Axis, values: number[], endsOnTick = false): { domain: number[]; ticks: number[] } {
  const { shownPerUnit = 1, guide } = axis;
  const shown = [...values, guide?.at ?? []].flat().map((value) => value * shownPerUnit);
  const { domain, ticks } = axis.isLog ? logRange(shown) : linearRange(shown, axis, endsOnTick);
  const unshown = (value: number) => value / shownPerUnit;
  return { domain: domain.map(unshown), ticks: ticks.map(unshown) };
}

/** The height of a line as it is drawn, or null where it has none to read. */
function heightAt({ points, isStepped, hasDots }: Series, at: number, { x, y }: LinePlot): number | null {
  const before = points.findLast((point) => point.x <= at);
  const after = points.find((point) => point.x >= at);
  if (!before || !after) return null;
  if (before.x === at) return before.y;
  if (hasDots) return null;
  if (isStepped) return before.y;
  const share = (x.isLog ? scaleLog() : scaleLinear()).domain([before.x, after.x])(at);
  return (y.isLog ? scaleLog() : scaleLinear()).domain([before.y, after.y]).invert(share);
}

export interface Stop {
  x: number;
  /** One for each series. */
  heights: (number | null)[];
}

/** Every place where the read-out stops: each point of any line, the guide and the callout. */
export function stopsOf(plot: LinePlot): Stop[] {
  const { series, x, y, callout } = plot;
  const lines = series.map((line) => ({
    ...line,
    points: line.points
      .filter((point) => (!x.isLog || point.x > 0) && (!y.isLog || point.y > 0))
      .sort((a, b) => a.x - b.x),
  }));
  const places = [
    ...lines.flatMap(({ points }) => points.map((point) => point.x)),
    x.guide?.at ?? [],
    callout?.x ?? [],
  ];
  return unique(places.flat())
    .sort((a, b) => a - b)
    .map((at) => ({ x: at, heights: lines.map((line) => heightAt(line, at, plot)) }));
}
