import { formatCompact, formatNumber } from '@/lib/base/format';
import { type Currency, moneyIn } from '@/lib/base/money';
import { toDigits } from '@/lib/base/statistics';
import type { Axis, Series } from './types';

export const CONCURRENCY_AXIS: Axis = { title: 'Concurrent requests per replica', format: formatNumber, isLog: true };
export const THROUGHPUT_AXIS: Axis = {
  title: 'Output tokens/s per replica',
  format: formatNumber,
  formatTick: formatCompact,
};
export const TTFT_AXIS: Axis = { title: 'TTFT, ms', format: formatNumber, formatTick: formatCompact, isLog: true };

export function moneyAxis(title: string, currency: Currency | null): Axis {
  const money = moneyIn(currency);
  return { title, format: money, formatTick: money.compact, shownPerUnit: currency?.perUsd };
}

/** An estimate is rounded to what it knows. A zoomed axis is there to show small differences, so it keeps a digit more. */
export function figureOn(axis: Axis, value: number, { isDashed, isEstimate = isDashed }: Series): string {
  const { shownPerUnit = 1, isZoomed } = axis;
  return isEstimate
    ? `≈${axis.format(toDigits(value * shownPerUnit, isZoomed ? 3 : 2) / shownPerUnit)}`
    : axis.format(value);
}
