import { expect, it } from 'vitest';
import { formatCompact, formatDate, formatNumber, formatPercent, formatSeconds } from '@/lib/base/format';
import { moneyIn } from '@/lib/base/money';

const usd = moneyIn(null);

it.each([
  [usd, 8184.37, '$8,184'],
  [usd, 0.7523, '$0.75'],
  [usd, 39.1, '$39.10'],
  [usd, 0.000021, '$0.000021'],
  [usd, 0, '$0'],
  [usd, null, 'unknown'],
  [usd, Number.NaN, 'unknown'],
  [usd, Infinity, 'unknown'],
  [moneyIn({ code: 'EUR', perUsd: 0.9 }), 1000, '€900'],
  [usd.rough, 8184.37, '$8,200'],
  [usd.rough, 31.53, '$32'],
  [usd.rough, 2.73, '$2.70'],
  [moneyIn({ code: 'XCG', perUsd: 2 }), 1000, 'XCG\u00a02,000'],
  [formatNumber, 1637.11, '1,637'],
  [formatNumber, 25.58, '25.6'],
  [formatCompact, 3.4418e9, '3.44B'],
  [formatPercent, 0.035, '3.5%'],
  [formatPercent, 0.1145, '11%'],
  [formatSeconds, 1770, '29.5 min'],
  [formatDate, '2025-10', 'Oct 2025'],
  [formatDate, '2026-06-01', '1 Jun 2026'],
  [formatDate, undefined, 'undated'],
])('format %#', (format, value, text) => expect(format(value)).toBe(text));
