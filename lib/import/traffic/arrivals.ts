import { formatCount, formatPercent, formatSeconds } from '../../base/format';
import { sum } from '../../base/statistics';
import { MS_PER_DAY } from '../../base/units';
import { shortSpanWarnings, type TimelinePoint } from './summary';

const MS_PER_MINUTE = 60_000;
const MS_PER_HOUR = 3_600_000;
const TIMELINE_STEPS_MINUTES = [1, 2, 5, 10, 15, 30, 60, 120, 360, 720, 1440];
const MAX_TIMELINE_POINTS = 200;

/** In a log of today, a time before this is a placeholder, such as 0001-01-01 or 1970-01-01. */
const EARLIEST_REAL_MS = Date.UTC(2002, 0);

const hourOfDay = (timeMs: number): number => ((Math.floor(timeMs / MS_PER_HOUR) % 24) + 24) % 24;

function busiestMinute(sorted: Float64Array): number {
  let first = 0;
  let most = 0;
  sorted.forEach((timeMs, last) => {
    while (timeMs - (sorted[first] ?? timeMs) >= MS_PER_MINUTE) first++;
    most = Math.max(most, last - first + 1);
  });
  return most;
}

/** The few digits that a spreadsheet keeps of 1.77336E+12: requests pile up on times far apart. */
function isRoundedPastMinutes(sorted: Float64Array): boolean {
  let steps = 0;
  for (let i = 1; i < sorted.length; i++) {
    const stepMs = (sorted[i] ?? 0) - (sorted[i - 1] ?? 0);
    if (stepMs > MS_PER_MINUTE) steps++;
    else if (stepMs > 0) return false;
  }
  return steps < sorted.length / 2;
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
function hourlyProfileOf(tokensByHour: Float64Array, startMs: number, endMs: number): number[] | null {
  const coveredUpTo = (timeMs: number, hour: number) => {
    const days = Math.floor(timeMs / MS_PER_DAY);
    return days * MS_PER_HOUR + Math.min(MS_PER_HOUR, Math.max(0, timeMs - days * MS_PER_DAY - hour * MS_PER_HOUR));
  };
  const coveredMs = Array.from(tokensByHour, (_, hour) => coveredUpTo(endMs, hour) - coveredUpTo(startMs, hour));
  if (coveredMs.some((ms) => ms < MS_PER_HOUR / 2)) return null;
  const rates = coveredMs.map((ms, hour) => (tokensByHour[hour] ?? 0) / ms);
  return rates.map((rate) => (24 * rate) / sum(rates));
}

/** One wrong date, or two logs joined, would thin out the mean without a sign. */
function gapWarnings(sorted: Float64Array, spanMs: number): string[] {
  const gapMs = sorted.reduce((longest, timeMs, i) => Math.max(longest, timeMs - (sorted[i - 1] ?? timeMs)), 0);
  if (sorted.length < 20 || gapMs < spanMs / 2) return [];
  const gap = `${formatSeconds(gapMs / 1000)}, ${formatPercent(gapMs / spanMs)} of its span`;
  return [`The log has no request for ${gap}. If it is not one unbroken log, the volume is too low.`];
}

/** A dashboard's export looks just like a log, unless it counts the requests. */
const totalsDoubt = (period: string): string =>
  `Each row was read as one request. If a row is the total for ${period}, the lengths are far too high: type in the volume alone.`;

const placeholderNote = (count: number): string =>
  `The span leaves out ${formatCount(count, 'placeholder time')}, such as 1970-01-01. Those requests still count.`;

/** When requests came. Rows may be in any order, so an exact peak costs 8 bytes a request. */
export class Arrivals {
  private timesMs = new Float64Array(1024);
  private count = 0;
  private isInOrder = true;
  /** Early times are placeholders, unless all are early: then they count from the start of the log. */
  private readonly tokensByHour = { early: new Float64Array(24), real: new Float64Array(24) };

  add(timeMs: number, outputTokens: number): void {
    if (this.count === this.timesMs.length) {
      const larger = new Float64Array(Math.ceil(this.count * 1.5));
      larger.set(this.timesMs);
      this.timesMs = larger;
    }
    if (this.count > 0 && timeMs < (this.timesMs[this.count - 1] ?? timeMs)) this.isInOrder = false;
    this.timesMs[this.count++] = timeMs;
    this.addTokens(timeMs, outputTokens);
  }

  addTokens(timeMs: number, outputTokens: number): void {
    const tokensByHour = timeMs < EARLIEST_REAL_MS ? this.tokensByHour.early : this.tokensByHour.real;
    const hour = hourOfDay(timeMs);
    tokensByHour[hour] = (tokensByHour[hour] ?? 0) + outputTokens;
  }

  /** Moves the times so far to other days. */
  redate(move: (timeMs: number) => number): void {
    this.timesMs.set(this.timesMs.subarray(0, this.count).map(move));
    this.isInOrder = false;
  }

  /** Null if no time passes between the first request and the last. */
  summarise() {
    const all = this.timesMs.subarray(0, this.count);
    if (!this.isInOrder) all.sort();
    const firstReal = all.findIndex((timeMs) => timeMs >= EARLIEST_REAL_MS);
    const times = all.subarray(Math.max(0, firstReal));
    const tokensByHour = this.tokensByHour[firstReal < 0 ? 'early' : 'real'];
    const [startMs = 0, endMs = 0] = [times[0], times.at(-1)];
    const spanMs = endMs - startMs;
    if (spanMs === 0) return null;
    const isOnTheHour = times.every((timeMs) => timeMs % MS_PER_HOUR === 0);
    const isCoarse = isOnTheHour || isRoundedPastMinutes(times);
    const hasHours = !times.every((timeMs) => timeMs % MS_PER_DAY === 0);
    const peak = isCoarse ? null : busiestMinute(times);
    return {
      spanS: spanMs / 1000,
      peakRequestsPerMinute: peak,
      peakToMean: peak && spanMs >= MS_PER_MINUTE ? (peak / times.length) * (spanMs / MS_PER_MINUTE) : null,
      hourlyProfile: hasHours ? hourlyProfileOf(tokensByHour, startMs, endMs) : null,
      timeline: timelineOf(times, startMs, spanMs),
      warnings: [
        ...(isOnTheHour ? [totalsDoubt(hasHours ? 'an hour' : 'a day')] : []),
        ...shortSpanWarnings(spanMs / 1000),
        ...gapWarnings(times, spanMs),
        ...(firstReal > 0 ? [placeholderNote(firstReal)] : []),
        ...(isCoarse ? ['The times are rounded to more than a minute, so the busiest minute is unknown.'] : []),
      ],
    };
  }
}
