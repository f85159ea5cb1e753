import { oncePer } from '@/lib/base/cache';
import { engineById, gpuById, modelById } from '@/lib/catalog/catalog';
import { provenPoolBytes } from '@/lib/performance/anchors';
import { pairCostsOf } from '@/lib/performance/attention-costs';
import type { Coefficients, TtftCoefficients } from '@/lib/performance/calibration';
import { MOST_CONCURRENCY } from '@/lib/performance/curve';
import { secondsPerToken } from '@/lib/performance/interpolate';
import { PLAIN } from '@/lib/performance/server';
import { modelledSecondsPerToken, modelledTtftSeconds, timingOf } from '@/lib/performance/timing';
import type { LoadPoint } from '@/lib/performance/types';
import { physicalCosts, type UnitCosts } from '@/lib/performance/unit-costs';
import { SPARSE_KERNELS } from '../benchmarks/measurements';
import type { Observation } from './least-squares';
import { PRIOR } from './priors';
import type { Series } from './series';

export function mapValues<Values extends Record<string, number>>(
  values: Values,
  change: (value: number, index: number) => number,
): Values {
  return Object.fromEntries(
    Object.entries(values).map(([name, value], index) => [name, change(value, index)]),
  ) as Values;
}

/** The model is linear, so running it with one coefficient switched on at a time gives its terms. */
export const eachAlone = <Values extends Record<string, number>>(values: Values): Values[] =>
  Object.keys(values).map((_, term) => mapValues(values, (value, index) => (index === term ? value : 0)));

/** The points as loads that a server held, and a pool that had room for them: an error in memory is kept out of the speeds. */
const heldLoadsOf = oncePer(
  ({ kind, server, workload, points }: Series): { loads: LoadPoint[]; kvPoolBytes: number } => {
    const costs = physicalCosts(server, PRIOR);
    if (kind !== 'all-at-once') {
      return { loads: points, kvPoolBytes: Math.max(costs.kvPoolBytes, provenPoolBytes(costs, workload, points)) };
    }
    // Such a run shows the peak: as many requests at once as the engine would take, and no latency.
    const most = Math.min(timingOf(costs, workload).capacity, MOST_CONCURRENCY * server.attentionRanks);
    const loads = points.map((point) => ({ ...point, concurrency: Math.min(most, point.concurrency), ttftMs: {} }));
    return { loads: most < 1 ? [] : loads, kvPoolBytes: costs.kvPoolBytes };
  },
);

/** Each of `termCosts` gives one term of the time per token. */
export function observeTime(series: Series, termCosts: UnitCosts[], weight: number): Observation[] {
  const { loads, kvPoolBytes } = heldLoadsOf(series);
  const timings = termCosts.map((costs) => timingOf({ ...costs, kvPoolBytes }, series.workload));
  return loads.map((load) => ({
    terms: timings.map((timing) => modelledSecondsPerToken(timing, load.concurrency)),
    measured: secondsPerToken(load),
    weight,
  }));
}

export function observeTtft(
  series: Series,
  costs: UnitCosts,
  statistic: 'mean' | 'p50',
  terms: TtftCoefficients[],
  weight: number,
): Observation[] {
  const { loads, kvPoolBytes } = heldLoadsOf(series);
  const timing = timingOf({ ...costs, kvPoolBytes }, series.workload);
  return loads.flatMap(({ concurrency, ttftMs: { [statistic]: ms } }) =>
    ms
      ? { terms: terms.map((term) => modelledTtftSeconds(timing, concurrency, term)), measured: ms / 1000, weight }
      : [],
  );
}

/** What each further cached token adds to one layer's prefill is the sparse index alone. */
export function observeIndexKernels(terms: Coefficients[]): Observation[] {
  return SPARSE_KERNELS.filter(({ hasIndexer }) => hasIndexer).flatMap((kernel) => {
    const [from, to] = [kernel.points.find(({ cachedTokens }) => cachedTokens > 0), kernel.points.at(-1)];
    const model = modelById(kernel.model);
    const indexer = model.layerGroups.find(({ kind }) => kind === 'indexer');
    if (!from || !to || !indexer) return [];
    const server = {
      ...PLAIN,
      model: { ...model, layerGroups: [{ ...indexer, layers: 1 }] },
      engine: engineById('sglang'),
      gpu: gpuById(kernel.gpu),
      gpusPerReplica: kernel.tensorParallel,
      precision: kernel.precision,
      kvPrecision: null,
    };
    const pairs = kernel.newTokens * (to.cachedTokens - from.cachedTokens);
    const measured = (to.msPerLayer - from.msPerLayer) / 1000 / pairs;
    return { terms: terms.map((term) => pairCostsOf(server, term)[0]?.prefill ?? 0), measured, weight: 1 };
  });
}
