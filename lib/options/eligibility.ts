import { gpuById } from '../catalog/catalog';
import { sellersOf } from '../cost/gpu-price';
import { CALIBRATION } from '../performance/calibration';
import type { Context } from './context';
import type { Sizing } from './sizing';

/** Why a set-up cannot win. It never depends on volume or cadence. */
export type Exclusion = 'not-your-run' | 'gpu-never-run' | 'few-sellers' | 'model-never-run-on-amd';

export const LEAST_SELLERS = 3;

/** Estimates on this vendor's GPUs ran 17% too high. */
export const OVERESTIMATED_VENDOR = 'AMD';

function isAskedFor(gpu: string, { scenario: { gpus, allow, prices, fleet, ownership } }: Context): boolean {
  const named = [...(gpus ?? []), ...allow.gpus, fleet.existing?.gpu];
  return named.includes(gpu) || gpu in prices.gpuHourUsd || gpu in ownership.serverUsd;
}

function hardwareExclusion({ setup: { gpu, gpusPerReplica } }: Sizing, context: Context): Exclusion | null {
  if (isAskedFor(gpu.id, context)) return null;
  const { curves, scenario } = context;
  if (!CALIBRATION.adjustments[gpu.id] && !curves.some((curve) => curve.gpu === gpu.id)) return 'gpu-never-run';
  if (scenario.prices.provider === null && sellersOf(gpu.id) < LEAST_SELLERS) return 'few-sellers';
  if (gpu.vendor !== OVERESTIMATED_VENDOR) return null;
  const wasRun = curves.some((curve) => curve.gpus === gpusPerReplica && gpuById(curve.gpu).vendor === gpu.vendor);
  return wasRun ? null : 'model-never-run-on-amd';
}

/** For each of some priced set-ups, why it cannot win, or null. If none can, all may. */
export function exclusionsOf(setups: readonly Sizing[], context: Context): (Exclusion | null)[] {
  const hasOwn = setups.some(({ tier }) => tier === 'own');
  const exclusions = setups.map((each) =>
    each.tier === 'own' ? null : (hardwareExclusion(each, context) ?? (hasOwn ? 'not-your-run' : null)),
  );
  return exclusions.includes(null) ? exclusions : exclusions.map(() => null);
}
