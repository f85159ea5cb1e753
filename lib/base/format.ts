/** What stands in for a figure that nobody knows. Never 0. */
export const UNKNOWN = 'unknown';

type Figure = number | null | undefined;

function formatter(options: Intl.NumberFormatOptions): (value: Figure) => string {
  const intl = new Intl.NumberFormat('en-US', options);
  return (value) => (typeof value === 'number' && Number.isFinite(value) ? intl.format(value) : UNKNOWN);
}

const whole = formatter({ maximumFractionDigits: 0 });
const threeDigits = formatter({ maximumSignificantDigits: 3 });
const wholePercent = formatter({ style: 'percent', maximumFractionDigits: 0 });
const smallPercent = formatter({ style: 'percent', maximumSignificantDigits: 2 });

/** 1,637, 25.6 or 0.0417. */
export const formatNumber = (value: Figure): string => (Math.abs(value ?? 0) >= 100 ? whole : threeDigits)(value);

/** 3.44B. */
export const formatCompact = formatter({ notation: 'compact', maximumSignificantDigits: 3 });

/** The same for a limit, which rounding must not raise. */
export const formatAtMost = formatter({ notation: 'compact', maximumSignificantDigits: 3, roundingMode: 'floor' });

/** A share of 1 as 11% or 3.5%. */
export const formatPercent = (share: Figure): string =>
  (Math.abs(share ?? 0) >= 0.1 ? wholePercent : smallPercent)(share);

export function formatSeconds(seconds: Figure): string {
  if (typeof seconds !== 'number') return UNKNOWN;
  if (seconds < 120) return `${formatNumber(seconds)} s`;
  return seconds < 7200 ? `${formatNumber(seconds / 60)} min` : `${formatNumber(seconds / 3600)} h`;
}

/** "1 replica" or "2 replicas". */
export const formatCount = (count: number, noun: string): string =>
  `${formatNumber(count)} ${noun}${count === 1 ? '' : 's'}`;

const listFormat = new Intl.ListFormat('en-GB');
export const formatList = (items: readonly string[]): string => listFormat.format(items);

const MONTHS = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];

/** An ISO date or month as "19 Oct 2026". By hand, because month names differ between ICU versions. */
export function formatDate(isoDate: string | null | undefined): string {
  if (!isoDate) return 'undated';
  const [year, month = 0, day] = isoDate.split('-').map(Number);
  return [day, MONTHS[month - 1], year].filter(Boolean).join(' ');
}
