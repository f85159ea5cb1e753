import type { Scenario } from '../scenario/schema';

const hours = (count: number, loadAt: (hour: number) => number): number[] =>
  Array.from({ length: count }, (_, hour) => loadAt(hour));

/** Assumed shapes, as the relative load in each hour of a cycle. Links name them, so they must never change. */
export const PROFILES = {
  flat: { name: 'Flat', load: hours(24, () => 1) },
  office: {
    name: 'Office hours',
    load: hours(7 * 24, (hour) => Number(hour < 5 * 24 && hour % 24 >= 9 && hour % 24 < 18)),
  },
  /** 1.7 times the mean at 20:00, and 0.3 times at 08:00. */
  consumer: { name: 'Consumer', load: hours(24, (hour) => 1 + 0.7 * Math.cos(((hour - 20) * Math.PI) / 12)) },
};

export function profileOf({ scaling, traffic }: Scenario): { name: string; load: readonly number[] } {
  if (scaling.profile === null && traffic.hourlyProfile) return { name: 'Your log', load: traffic.hourlyProfile };
  return PROFILES[scaling.profile ?? 'consumer'];
}
