import { formatPercent, formatSeconds } from '../../base/format';
import { sum } from '../../base/statistics';
import { MS_PER_DAY } from '../../base/units';
import { MS_PER_HOUR, MS_PER_MINUTE, type Span, type TimelinePoint } from './summary';

const TIMELINE_STEPS_MINUTES = [1, 2, 5, 10, 15, 30, 60, 120, 360, 720, 1440];
const MAX_TIMELINE_POINTS = 200;

/** In a log of today, a time before this is a placeholder, such as 0001-01-01 or 1970-01-01. */
const EARLIEST_REAL_MS = Date.UTC(2002, 0);

/** Divides an hour, and what a spreadsheet leaves of a time when it rounds it to 1.77336E+12. */
const COARSE_MS = 200_000;

export const hourOfDay = (timeMs: number): number => ((Math.floor(timeMs / MS_PER_HOUR) % 24) + 24) % 24;

function busiestMinute(sorted: Float64Array): number {
  let first = 0;
  let most = 0;
  sorted.forEach((timeMs, last) => {
    while (timeMs - (sorted[first] ?? timeMs) >= MS_PER_MINUTE) first++;
    most = Math.max(most, last - first + 1);
  });
  return most;
}

/** Whole steps only: a last step that the log ends in would look like a drop in traffic. */
function timelineOf(sorted: Float64Array, startMs: number, spanMs: number): TimelinePoint[] {
  const leastMinutes = spanMs / MS_PER_MINUTE / MAX_TIMELINE_POINTS;
  const minutes = TIMELINE_STEPS_MINUTES.find((step) => step >= leastMinutes) ?? Math.ceil(leastMinutes / 1440) * 1440;
  const counts = new Uint32Array(Math.floor(spanMs / (minutes * MS_PER_MINUTE)));
  for (const timeMs of sorted) {
    const step = Math.floor((timeMs - startMs) / (minutes * MS_PER_MINUTE));
    if (step < counts.length) counts[step] = (counts[step] ?? 0) + 1;
  }
  return Array.from(counts, (count, step) => ({ startS: step * minutes * 60, requestsPerMinute: count / minutes }));
}

/** Each hour's tokens over the time for which the log covers that hour, so that a day and a half is not lopsided. */
export function hourlyProfileOf(tokensByHour: readonly number[], { startMs, endMs }: Span): number[] | null {
  const coveredUpTo = (timeMs: number, hour: number) => {
    const days = Math.floor(timeMs / MS_PER_DAY);
    return days * MS_PER_HOUR + Math.min(MS_PER_HOUR, Math.max(0, timeMs - days * MS_PER_DAY - hour * MS_PER_HOUR));
  };
  const coveredMs = tokensByHour.map((_, hour) => coveredUpTo(endMs, hour) - coveredUpTo(startMs, hour));
  // Dates without a time of day all fall in the first hour.
  if (coveredMs.some((ms) => ms < MS_PER_HOUR / 2) || tokensByHour[0] === sum(tokensByHour)) return null;
  const rates = coveredMs.map((ms, hour) => (tokensByHour[hour] ?? 0) / ms);
  return rates.map((rate) => (24 * rate) / sum(rates));
}

/** Two logs joined would thin out the mean without a sign. */
function gapWarnings(sorted: Float64Array, spanMs: number): string[] {
  const gapMs = sorted.reduce((longest, timeMs, i) => Math.max(longest, timeMs - (sorted[i - 1] ?? timeMs)), 0);
  if (sorted.length < 20 || gapMs < spanMs / 2) return [];
  const gap = `${formatSeconds(gapMs / 1000)}, ${formatPercent(gapMs / spanMs)} of its span`;
  return [`The log has no request for ${gap}. If it is not one unbroken log, the volume is too low.`];
}

/** The peak and the timeline of several logs together. */
export function patternOfArrivals(logs: readonly Float64Array[], { startMs, endMs }: Span) {
  const times = new Float64Array(sum(logs.map(({ length }) => length)));
  let filled = 0;
  for (const log of logs) {
    times.set(log, filled);
    filled += log.length;
  }
  if (logs.length > 1) times.sort();
  const spanMs = endMs - startMs;
  const isCoarse = times.every((timeMs) => timeMs % COARSE_MS === 0);
  const peak = isCoarse ? null : busiestMinute(times);
  return {
    peakRequestsPerMinute: peak,
    peakToMean: peak && spanMs >= MS_PER_MINUTE ? (peak / times.length) * (spanMs / MS_PER_MINUTE) : null,
    timeline: timelineOf(times, startMs, spanMs),
    warnings: [
      ...gapWarnings(times, spanMs),
      ...(isCoarse ? ['The times are rounded to more than a minute, so the busiest minute is unknown.'] : []),
    ],
  };
}

/** Without placeholders, and without the odd wrong date that would stretch the span many times over. */
function withoutStrays(sorted: Float64Array): Float64Array {
  // If all are early, they count from the start of the log.
  const real = sorted.subarray(
    Math.max(
      0,
      sorted.findIndex((timeMs) => timeMs >= EARLIEST_REAL_MS),
    ),
  );
  if (real.length < 20) return real;
  const odd = Math.ceil(real.length / 1000);
  const [fromMs = 0, toMs = 0] = [real[odd], real.at(-1 - odd)];
  const reachMs = Math.max(7 * MS_PER_DAY, toMs - fromMs);
  const first = real.findIndex((timeMs) => timeMs >= fromMs - reachMs);
  return real.subarray(first, real.findLastIndex((timeMs) => timeMs <= toMs + reachMs) + 1);
}

/** When requests came. Rows may be in any order, so an exact peak costs 8 bytes a request. */
export class Arrivals {
  private timesMs = new Float64Array(1024);
  private count = 0;

  add(timeMs: number): void {
    if (this.count === this.timesMs.length) {
      const larger = new Float64Array(Math.ceil(this.count * 1.5));
      larger.set(this.timesMs);
      this.timesMs = larger;
    }
    this.timesMs[this.count++] = timeMs;
  }

  finish(): { timesMs: Float64Array; span: Span | null; strayTimes: number } {
    const timesMs = withoutStrays(this.timesMs.subarray(0, this.count).sort());
    const [startMs = 0, endMs = 0] = [timesMs[0], timesMs.at(-1)];
    return { timesMs, span: this.count > 0 ? { startMs, endMs } : null, strayTimes: this.count - timesMs.length };
  }
}
