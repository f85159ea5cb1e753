import { createHash } from 'node:crypto';
import { groupBy } from '@/lib/base/collections';
import { CALIBRATION } from '@/lib/performance/calibration';
import { capacityOf, type Planning } from '@/lib/performance/capacity';
import { curveOf } from '@/lib/performance/curve';
import { profileOf } from '@/lib/performance/profile';
import { isUnavailable } from '@/lib/performance/reasons';
import type { Series } from './series';
import { knowledgeOf, setupOf } from './trials';

const TARGET = { ttftMs: 2000, ttftPercentile: 'typical', tokPerSPerUser: 30 } as const;

/** Rounding keeps it the same wherever the last bit of a logarithm differs. */
function hashOf(value: unknown): string {
  const json = JSON.stringify(value, (_, each) => (typeof each === 'number' ? each.toPrecision(5) : each));
  return createHash('sha256').update(json).digest('hex').slice(0, 16);
}

/** Changes when a measurement or a range does, or what the product makes of them. Far quicker than scoring again. */
export function fingerprintOf(all: readonly Series[], places: Planning): string {
  const { runsOf } = knowledgeOf(all, CALIBRATION);
  const answers = [...groupBy(all, setupOf).values()].flatMap(([series]) =>
    [runsOf(series), []].map((runs) => {
      const workload = { ...series.workload, inputTokens: 3000, outputTokens: 300 };
      const curve = curveOf(profileOf(series.server, runs), workload, { ttftStatistic: 'typical' });
      const capacity = isUnavailable(curve) ? curve : capacityOf(curve, TARGET, null, places);
      return isUnavailable(capacity) ? capacity.code : [capacity.curve.points, capacity.planned, capacity.range];
    }),
  );
  return hashOf([all.map(({ points }) => points), answers]);
}
