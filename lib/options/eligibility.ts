import { gpuById } from '../catalog/catalog';
import type { Gpu } from '../catalog/schema';
import { sellersOf } from '../cost/gpu-price';
import { CALIBRATION } from '../performance/calibration';
import type { Server } from '../performance/server';
import type { Context } from './context';
import type { Sizing } from './sizing';

/** Why a set-up cannot win. It never depends on volume or cadence. */
export type Exclusion = 'not-your-run' | 'gpu-never-run' | 'few-sellers' | 'model-never-run-on-amd';

export const LEAST_SELLERS = 3;

/** Its software varies so much by model that an estimate needs a run of that model behind it. */
export const VENDOR_NEEDING_A_RUN = 'AMD';

function isAskedFor(gpu: string, { scenario: { gpus, allow, prices, fleet, ownership } }: Context): boolean {
  const named = [...(gpus ?? []), ...allow.gpus, fleet.existing?.gpu];
  return named.includes(gpu) || gpu in prices.gpuHourUsd || gpu in ownership.serverUsd;
}

/** Without a count, it asks of any. */
export function hardwareExclusion(gpu: Gpu, gpusPerReplica: number | null, context: Context): Exclusion | null {
  if (isAskedFor(gpu.id, context)) return null;
  const { curves, scenario } = context;
  if (!CALIBRATION.gpusWithRuns.includes(gpu.id) && !curves.some((curve) => curve.gpu === gpu.id))
    return 'gpu-never-run';
  if (scenario.prices.provider === null && sellersOf(gpu.id) < LEAST_SELLERS) return 'few-sellers';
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
export function exclusionsOf(setups: readonly Sizing[], context: Context): (Exclusion | null)[] {
  const hasOwn = setups.some(({ tier }) => tier === 'own');
  const known = new Map<Gpu, (Exclusion | null)[]>();
  function byHardware({ gpu, gpusPerReplica }: Server) {
    const byCount = known.get(gpu) ?? [];
    known.set(gpu, byCount);
    if (byCount[gpusPerReplica] === undefined)
      byCount[gpusPerReplica] = hardwareExclusion(gpu, gpusPerReplica, context);
    return byCount[gpusPerReplica];
  }
  return setups.map(({ tier, server }) =>
    tier === 'own' ? null : (byHardware(server) ?? (hasOwn ? 'not-your-run' : null)),
  );
}
