import { boundedCache } from '../base/cache';
import { gpuById } from '../catalog/catalog';
import type { Gpu } from '../catalog/schema';
import { sellersOf } from '../cost/list-rate';
import { chosenWayOf, type FleetWay } from '../cost/ownership';
import { CALIBRATION } from '../performance/calibration';
import type { Context } from './context';
import type { Sizing } from './sizing';

/** Why a set-up cannot win. It never depends on volume or cadence. */
export type Exclusion = 'not-your-run' | 'gpu-never-run' | 'few-sellers' | 'model-never-run-on-amd';

export const LEAST_SELLERS = 3;

/** Its software varies so much by model that an estimate needs a run of that model behind it. */
export const VENDOR_NEEDING_A_RUN = 'AMD';

function isAskedFor(
  gpu: string,
  { scenario: { gpus, allow, prices, fleet, ownership } }: Context,
  way: FleetWay,
): boolean {
  const quotes = way === 'owned' ? ownership.serverUsd : { ...prices.gpuHourUsd, ...prices.committedGpuHourUsd };
  return [...(gpus ?? []), ...allow.gpus, fleet.existing?.gpu].includes(gpu) || gpu in quotes;
}

/** Without a count, it asks of any. */
export function hardwareExclusion(
  gpu: Gpu,
  gpusPerReplica: number | null,
  context: Context,
  way = chosenWayOf(context.scenario),
): Exclusion | null {
  if (isAskedFor(gpu.id, context, way)) return null;
  const { curves, scenario } = context;
  // One provider rents few GPUs, so there a run on any GPU of the same generation is enough.
  const hasProvider = way === 'rented' && scenario.prices.provider !== null;
  const isAlike = (id: string) => id === gpu.id || (hasProvider && gpuById(id).architecture === gpu.architecture);
  if (!CALIBRATION.gpusWithRuns.some(isAlike) && !curves.some((curve) => isAlike(curve.gpu))) return 'gpu-never-run';
  if (!hasProvider && sellersOf(gpu.id) < LEAST_SELLERS) return 'few-sellers';
  if (gpu.vendor !== VENDOR_NEEDING_A_RUN) return null;
  const wasRun = curves.some(
    (curve) => curve.gpus === (gpusPerReplica ?? curve.gpus) && gpuById(curve.gpu).vendor === gpu.vendor,
  );
  return wasRun ? null : 'model-never-run-on-amd';
}

/** Whether any set-up on this GPU could win outright. */
export const isContender = (gpu: Gpu, context: Context): boolean =>
  hardwareExclusion(gpu, null, context) === null || context.scenario.curves.some((curve) => curve.gpu === gpu.id);

/** For each of some priced set-ups, why it cannot win, or null. */
export function exclusionsOf(setups: readonly Sizing[], context: Context, way: FleetWay): (Exclusion | null)[] {
  const hasOwn = setups.some(({ tier }) => tier === 'own');
  const known = boundedCache<Exclusion | null>(setups.length + 1);
  return setups.map(({ tier, server: { gpu, gpusPerReplica } }) => {
    const byHardware = known(`${gpu.id}/${gpusPerReplica}`, () => hardwareExclusion(gpu, gpusPerReplica, context, way));
    return tier === 'own' ? null : (byHardware ?? (hasOwn ? 'not-your-run' : null));
  });
}
