import { HOURS_PER_MONTH } from '../base/units';
import type { Engine } from '../catalog/schema';
import { billForReplicas, changeEffortOf } from '../cost/bill';
import { priceOf } from '../cost/gpu-price';
import type { Context } from '../options/context';

/** Up to one linked rack, so that every machine's rate is seen. */
const REPLICA_SIZES = Array.from({ length: 72 }, (_, index) => index + 1);

/** A bill for this holds staff time alone. */
const FREE_REPLICA = { capacityTokPerS: 1, gpusPerReplica: 1, gpusPerMachine: 1, usdPerGpuHour: 0 };

/** By GPU, the largest replica whose smallest fleet could cost no more than this in a month. */
export function mostGpusWithin(usd: number, context: Context): Context['mostGpusPerReplica'] {
  const { scenario, engines, gpus, usage } = context;
  // A batch pays only while it works. The user's own runs bear on every other set-up, whatever they cost.
  if (usage.deadlineHours || scenario.curves.length > 0) return undefined;
  const staffUsdOn = (engine: Engine) =>
    billForReplicas({ ...FREE_REPLICA, change: changeEffortOf(engine, scenario) }, 1, usage).totalUsd;
  const staffUsd = Math.min(...engines.map(staffUsdOn));
  const usdPerReplicaHour = (usd - staffUsd) / HOURS_PER_MONTH / usage.minReplicas;
  return Object.fromEntries(
    gpus.map(({ id }) => {
      const tariff = priceOf(id, scenario);
      const rates = REPLICA_SIZES.map((size) => tariff?.(size)?.usdPerGpuHour ?? Infinity);
      return [id, Math.floor(usdPerReplicaHour / Math.min(...rates))];
    }),
  );
}
