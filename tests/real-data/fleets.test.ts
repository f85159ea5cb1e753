import { expect, it } from 'vitest';
import { median } from '@/lib/base/statistics';
import { replayFleets } from '@/scripts/accuracy/replay';

it('plans about as many GPUs as served the published loads', () => {
  const ratios = replayFleets().map(({ ratio }) => ratio);
  const within = (factor) => ratios.filter((ratio) => ratio <= factor && ratio >= 1 / factor).length / ratios.length;
  expect(median(ratios)).toBeGreaterThanOrEqual(0.7);
  expect(median(ratios)).toBeLessThanOrEqual(1.4);
  expect(within(2)).toBeGreaterThanOrEqual(0.75);
  expect(within(3.5)).toBe(1);
});
