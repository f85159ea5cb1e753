import { formatCompact, formatNumber } from '@/lib/format';
import type { Axis } from './line-chart';

export const CONCURRENCY_AXIS: Axis = { title: 'Concurrent requests a replica', format: formatNumber, isLog: true };
export const THROUGHPUT_AXIS: Axis = {
  title: 'Output tok/s a replica',
  format: formatNumber,
  formatTick: formatCompact,
};
export const TTFT_AXIS: Axis = { title: 'TTFT, ms', format: formatNumber, formatTick: formatCompact, isLog: true };
