import { InputError, orNull } from '../../base/input-error';
import { mean, median } from '../../base/statistics';
import { MS_PER_DAY } from '../../base/units';
import { quoted, wordsOf } from '../text';
import { columnsFor, type LogLayout, MappingError, PER_SECOND, type RowKind } from './columns';
import { countReader } from './counts';
import type { LogRows } from './log-rows';
import { cellsOf, isCommon } from './sample';
import { gapsOf, MS_PER_HOUR, MS_PER_MINUTE } from './summary';

/** No model's replies are this long on average. */
const MOST_MEAN_OUTPUT_TOKENS = 100_000;
const EVEN_STEPS_OF_A_CHART = 5;

/** The time that a rate is counted over, by its title or its cells' unit. Null for a plain count. */
export function rateSecondsOf<Data>(log: LogRows<Data>, column: string): number | null {
  const words = wordsOf(`${column} ${cellsOf(log, log.cellReader(column))[0] ?? ''}`);
  if (/\b(per (m|min|minute)|tpm)\b/.test(words)) return 60;
  if (/\bper (h|hour)\b/.test(words)) return 3600;
  return PER_SECOND.test(words) ? 1 : null;
}

/** Whether nearly all times start a day or an hour. In some zones that is a quarter or half past in UTC. */
function isOnTheHour(timesMs: number[]): boolean {
  if (timesMs.length <= 1) return (timesMs[0] ?? 1) % MS_PER_DAY === 0;
  const shareAt = (minute: number) => mean(timesMs.map((ms) => Number(ms % MS_PER_HOUR === minute * MS_PER_MINUTE)));
  return [0, 15, 30].some((minute) => (shareAt(minute) ?? 0) >= 0.85);
}

/** What the rows of a file are, from its first ones. `timesMs` are their distinct times. */
export function rowKindOf<Data>(log: LogRows<Data>, layout: LogLayout, timesMs: number[]): RowKind {
  const { time, input = '', output = '', id, requests, rows } = layout.mapping;
  const countsIn = (columns: string[]) => {
    const read = countReader(log, columns);
    return log.sample.flatMap((data) => orNull(() => read(data)) || []);
  };
  if (rows === 'rates' || rateSecondsOf(log, output) || rateSecondsOf(log, input)) {
    if (!time) throw new MappingError('its rows are rates, which need a column of times', 'time', layout);
    const series = columnsFor('output', log.columns).filter((column) => rateSecondsOf(log, column));
    if (series.length > 1) throw new InputError(`its rows are rates in ${series.length} series. Export their sum`);
    return 'rates';
  }
  if (rows) return rows;
  const countsRequests = isCommon(countsIn(requests ? [requests] : []).map((count) => count > 1));
  if (countsRequests || columnsFor('ofReport', log.columns).length > 0) return 'totals';

  const outputs = countsIn([output]);
  const hasFractions = isCommon(outputs.map((count) => !Number.isInteger(count)));
  // Grafana calls its first column "Time", and names the others after the query.
  const isGrafana = wordsOf(time ?? '') === 'time';
  if (!id && !hasFractions && !isGrafana && isOnTheHour(timesMs)) return 'totals';
  const gapsMs = gapsOf(timesMs.toSorted((a, b) => a - b));
  const usualGapMs = median(gapsMs);
  const isEven =
    gapsMs.filter((gapMs) => gapMs === usualGapMs).length >= Math.max(EVEN_STEPS_OF_A_CHART, gapsMs.length / 2);
  const isChart =
    !id && (isOnTheHour(timesMs) || (isEven && (isGrafana || columnsFor('output', [output]).length === 0)));
  const doubt =
    ((mean(outputs) ?? 0) > MOST_MEAN_OUTPUT_TOKENS && `${quoted(output)} is too large for single requests`) ||
    (hasFractions && `${quoted(output)} has fractions of a token`) ||
    (isChart && 'the times are evenly spaced, as in a chart');
  if (doubt) throw new MappingError(`${doubt}, so the rows may be totals, or rates per second`, 'rows', layout);
  return 'requests';
}
