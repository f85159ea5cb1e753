import { createHash } from 'node:crypto';
import { groupBy } from '@/lib/base/collections';
import type { Curve } from '@/lib/catalog/schema';
import { estimateAtLoad } from '@/lib/performance/estimate-at-load';
import { loadPointsOf } from '@/lib/performance/load-points';
import type { Ranges } from '@/lib/performance/ranges';
import { workloadOf } from '@/lib/performance/scale';
import { serverOfRun } from '@/lib/performance/server';
import { setupKey } from './trials';

/** Changes when a measurement or a range does, or what the model makes of the measurements. Far quicker than scoring again. */
export function fingerprintOf(curves: readonly Curve[], ranges: Ranges): string {
  const answers = [...groupBy(curves, setupKey).values()].map((ofSetup) => {
    const [curve] = ofSetup;
    const query = { server: serverOfRun(curve), workload: workloadOf(curve), concurrency: 600 };
    const moved = { ...query, workload: { ...query.workload, inputTokens: 3000, outputTokens: 300 }, concurrency: 24 };
    return [estimateAtLoad(query, ofSetup), estimateAtLoad(moved, ofSetup), estimateAtLoad(moved, [])].map(
      (estimate) => (estimate.evidence === 'unavailable' ? estimate.code : [estimate.point, estimate.reach]),
    );
  });
  // Rounding keeps it the same wherever the last bit of a logarithm differs.
  const json = JSON.stringify([curves.map(loadPointsOf), answers, ranges], (_, value) =>
    typeof value === 'number' ? value.toPrecision(5) : value,
  );
  return createHash('sha256').update(json).digest('hex').slice(0, 16);
}
