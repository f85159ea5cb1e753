import { groupBy } from '../../base/collections';
import { InputError } from '../../base/input-error';
import { sum } from '../../base/statistics';
import { MS_PER_DAY } from '../../base/units';
import { gapsOf, MS_PER_MINUTE, type Span } from './summary';

/** The rows of an export of totals or rates, by when their period starts. */
export class Periods {
  readonly outputByStart = new Map<number, number>();
  private rows = 0;
  private statedStepMs = 0;
  private statedEndMs = 0;

  add(startMs: number, endMs: number | null, outputTokens: number): void {
    this.rows++;
    this.outputByStart.set(startMs, (this.outputByStart.get(startMs) ?? 0) + outputTokens);
    if (endMs === null || endMs <= startMs) return;
    this.statedStepMs = Math.max(this.statedStepMs, endMs - startMs);
    this.statedEndMs = Math.max(this.statedEndMs, endMs);
  }

  /** From the first start to the last end, and how long one period is. Null if nothing tells that. */
  extent(timeWords: string, areRates: boolean): (Span & { stepMs: number }) | null {
    const starts = [...this.outputByStart.keys()].sort((a, b) => a - b);
    const [startMs = 0, lastMs = 0] = [starts[0], starts.at(-1)];
    const gapsMs = gapsOf(starts);
    const gapMs = gapsMs.reduce((least, each) => Math.min(least, each), Infinity);
    if (
      areRates &&
      (this.rows > starts.length || 2 * gapsMs.filter((ms) => ms < 1.1 * gapMs).length <= gapsMs.length)
    ) {
      throw new InputError('its rows are rates, which need evenly spaced times with one row for each');
    }
    if (!areRates && this.statedStepMs) return { startMs, endMs: this.statedEndMs, stepMs: this.statedStepMs };
    const stepMs = areRates ? gapMs : calendarStepMs(starts, gapMs, timeWords);
    return stepMs ? { startMs, endMs: lastMs + stepMs, stepMs } : null;
  }
}

/** Quiet days have no row, so a gap of several days does not make a period that long. */
function calendarStepMs(starts: number[], gapMs: number, timeWords: string): number | null {
  const last = new Date(starts.at(-1) ?? 0);
  const areMonths = starts.length > 1 && starts.every((startMs) => new Date(startMs).getUTCDate() === 1);
  if (/month/.test(timeWords) || (areMonths && gapMs > MS_PER_DAY)) {
    return Date.UTC(last.getUTCFullYear(), last.getUTCMonth() + 1) - last.getTime();
  }
  if (/week/.test(timeWords) || (starts.length > 2 && gapMs === 7 * MS_PER_DAY)) return 7 * MS_PER_DAY;
  const isOneDay = /date|day/.test(timeWords) && last.getTime() % MS_PER_DAY === 0;
  return starts.length > 1 || isOneDay ? Math.min(gapMs, MS_PER_DAY) : null;
}

/** The output rate of the busiest period, or minute if they are shorter, over the mean. Null unless all line up. */
export function busiestToMean(outputs: [number, number][], stepMs: number, { startMs, endMs }: Span): number | null {
  if (outputs.some(([timeMs]) => (timeMs - startMs) % stepMs !== 0)) return null;
  const windowMs = stepMs * Math.ceil(MS_PER_MINUTE / stepMs);
  const windows = groupBy(outputs, ([timeMs]) => Math.floor((timeMs - startMs) / windowMs));
  const totals = [...windows.values()].map((rows) => sum(rows.map(([, tokens]) => tokens)));
  const most = totals.reduce((a, b) => Math.max(a, b));
  return totals.length > 1 ? (most / sum(totals)) * ((endMs - startMs) / windowMs) : null;
}
