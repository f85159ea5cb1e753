import { minBy } from '../base/collections';
import { gpuById } from '../catalog/catalog';
import type { Engine } from '../catalog/schema';
import { tokensPerMonthPerReplica } from '../cost/fleet';
import { evaluateCandidates } from '../options/candidates';
import { findComparison } from '../options/comparison';
import type { Context } from '../options/context';
import { isOwn } from '../options/evidence';
import { isSized, type SizedOption, slowTokPerSOf } from '../options/sizing';

/** What one engine gets out of the GPUs that the user already has. */
export interface Capacity {
  option: SizedOption;
  replicas: number;
  /** Requests in flight at the peak, with the headroom kept free. */
  concurrentUsers: number;
  /** Its 80% range. Null for a measurement. */
  usersRange: { low: number; high: number } | null;
  /** Past this volume, it takes another replica. */
  outputTokensPerMonth: number;
  /** The cards that the next replica needs, after any spare ones. */
  gpusForNextReplica: number;
  /** The cards missing for the scenario's traffic. */
  gpusShort: number;
}

export interface EngineCapacity {
  engine: Engine;
  best: Capacity | null;
  /** Held to the loads that the compared engines all measured: the only figure to rank them by. */
  likeForLike: Capacity | null;
  /** Why `best` is null. */
  reason: string | null;
}

function capacityOf(option: SizedOption, gpuCount: number, { usage }: Context): Capacity {
  const { gpusPerReplica } = option.setup;
  const replicas = Math.floor(gpuCount / gpusPerReplica);
  const usersAt = (concurrency: number) => Math.floor(replicas * concurrency * (1 - usage.headroom) + 1e-9);
  const range = option.concurrencyRange;
  return {
    option,
    replicas,
    concurrentUsers: usersAt(option.point.concurrency),
    usersRange: range && { low: usersAt(range.low), high: usersAt(range.high) },
    outputTokensPerMonth: replicas * tokensPerMonthPerReplica(option.capacityTokPerS, usage),
    gpusForNextReplica: (replicas + 1) * gpusPerReplica - gpuCount,
    gpusShort: Math.max(0, option.replicas * gpusPerReplica - gpuCount),
  };
}

/** The reverse question: how far do these GPUs go on each engine? */
export function capacityOfExisting(planned: Context, existing: { gpu: string; count: number }): EngineCapacity[] {
  const context = { ...planned, gpus: [gpuById(existing.gpu)] };
  const candidates = evaluateCandidates(context);
  const compared = findComparison(context)?.entries ?? [];
  const fits = ({ setup }: { setup: SizedOption['setup'] }) => setup.gpusPerReplica <= existing.count;
  const largest = (options: SizedOption[]): Capacity | null =>
    minBy(
      options.filter(fits).map((option) => capacityOf(option, existing.count, context)),
      ({ option, replicas }) => [
        isOwn(option.curve.basis) ? 0 : 1,
        -replicas * slowTokPerSOf(option),
        -replicas * option.capacityTokPerS,
      ],
    ) ?? null;

  return context.engines.map((engine) => {
    const own = candidates.filter(({ setup }) => setup.engine === engine);
    const best = largest(own.filter(isSized));
    const smallestViable = minBy(own.filter(isSized), ({ setup }) => [setup.gpusPerReplica]);
    const closest = own.filter(fits).at(-1);
    const reason = smallestViable
      ? `It needs ${smallestViable.setup.gpusPerReplica} of these GPUs to meet the target.`
      : closest && !isSized(closest)
        ? closest.reason
        : 'Nothing is known about it on this GPU.';
    return {
      engine,
      best,
      likeForLike: largest(compared.filter(({ setup }) => setup.engine === engine)),
      reason: best ? null : reason,
    };
  });
}
