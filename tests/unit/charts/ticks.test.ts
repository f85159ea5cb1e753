import { expect, it } from 'vitest';
import { linearTicks, logTicks } from '@/lib/base/ticks';

it.each([
  [4, 64, [2, 5, 10, 20, 50, 100]],
  [1, 256, [1, 10, 100, 1000]],
  [5, 5, [5, 10]],
])('logTicks(%d, %d) encloses the range', (min, max, ticks) => expect(logTicks(min, max)).toEqual(ticks));

it.each([
  [0, 2900, [0, 1000, 2000, 3000]],
  [0, 0.9, [0, 0.2, 0.4, 0.6, 0.8, 1]],
  [8100, 11_900, [8000, 9000, 10_000, 11_000, 12_000]],
  [0, 0, [0, 0.2, 0.4, 0.6, 0.8, 1]],
])('linearTicks(%d, %d) encloses the range', (min, max, ticks) => expect(linearTicks(min, max)).toEqual(ticks));
