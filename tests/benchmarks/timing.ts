import { median } from '@/lib/base/statistics';

/** Median milliseconds of each job. The jobs take turns, so that a noisy moment costs them all alike. */
export function medianMs(jobs, rounds = 400) {
  const samples = Object.fromEntries(Object.keys(jobs).map((name) => [name, []]));
  for (let round = -rounds / 2; round < rounds; round++) {
    for (const [name, job] of Object.entries(jobs)) {
      const start = performance.now();
      job(round + rounds);
      if (round >= 0) samples[name].push(performance.now() - start);
    }
  }
  return Object.fromEntries(Object.entries(samples).map(([name, times]) => [name, median(times)]));
}

export const row = (what, measured, target, holds) => ({ what, measured, target, holds });
