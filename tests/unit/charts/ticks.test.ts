import { expect, it } from 'vitest';
import { linearTicks, logTicks } from '@/lib/base/ticks';

it.each([
  [4, 64, [2, 5, 10, 20, 50, 100]],
  [1, 256, [1, 10, 100, 1000]],
  [5, 5, [5, 10]],
])('logTicks(%d, %d) encloses the range', (min, max, ticks) => expect(logTicks(min, max)).toEqual(ticks));

it.each([
  [2655, [0, 1000, 2000, 3000]],
  [0.9, [0, 0.2, 0.4, 0.6, 0.8, 1]],
  [0, [0, 1]],
])('linearTicks(%d) reaches the maximum', (max, ticks) => expect(linearTicks(max)).toEqual(ticks));
