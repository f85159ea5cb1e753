import { minBy } from '../base/collections';
import { gpuById } from '../catalog/catalog';
import type { Engine } from '../catalog/schema';
import { replicasFor, tokensPerMonthPerReplica, volumeCarried } from '../cost/fleet';
import type { Context } from '../options/context';
import { isSized, ownIfAny, type RuledOut, type Sizing, sizeSetups } from '../options/sizing';

/** What one engine gets out of the GPUs that the user already has. */
export interface ExistingFleet {
  sizing: Sizing;
  replicas: number;
  /** Requests in flight at the peak, with the headroom kept free. */
  concurrentUsers: number;
  /** Its 80% range. Null for a measurement. */
  usersRange: { low: number; high: number } | null;
  /** Past this volume, it takes another replica. */
  outputTokensPerMonth: number;
  /** The cards that the next replica needs, after any spare ones. */
  gpusForNextReplica: number;
  /** The fewest further cards with which the engine serves the scenario's traffic, in any layout. */
  gpusShort: number;
}

export interface EngineOnExisting {
  engine: Engine;
  best: ExistingFleet | null;
  /** Why `best` is null: the fewest cards that would do, else what rules out the largest layout. */
  obstacle: { leastGpus: number } | RuledOut | null;
}

/** The reverse question: how far do these GPUs go on each engine? */
export function capacityOfExisting(
  planned: Context,
  { gpu, count }: { gpu: string; count: number },
): EngineOnExisting[] {
  const { usage } = planned;
  const results = sizeSetups({ ...planned, gpus: [gpuById(gpu)] });
  const fits = ({ server }: Sizing | RuledOut) => server.gpusPerReplica <= count;

  return planned.engines.map((engine) => {
    const ofEngine = results.filter(({ server }) => server.engine === engine);
    const sized = ofEngine.filter(isSized);
    const layouts = ownIfAny(sized);
    const gpusNeeded = Math.min(
      ...layouts.map((each) => replicasFor(each.capacityTokPerS, usage) * each.server.gpusPerReplica),
    );
    const fleets = ownIfAny(sized.filter(fits)).map((sizing): ExistingFleet => {
      const { server, planned: load, range } = sizing;
      const replicas = Math.floor(count / server.gpusPerReplica);
      const usersAt = (concurrency = 0) => Math.floor(replicas * concurrency * (1 - usage.headroom) + 1e-9);
      return {
        sizing,
        replicas,
        concurrentUsers: usersAt(load.concurrency),
        usersRange: range && { low: usersAt(range.low?.concurrency), high: usersAt(range.high.concurrency) },
        outputTokensPerMonth: volumeCarried(replicas * tokensPerMonthPerReplica(sizing.capacityTokPerS, usage), usage),
        gpusForNextReplica: (replicas + 1) * server.gpusPerReplica - count,
        gpusShort: Math.max(0, gpusNeeded - count),
      };
    });
    const best = minBy(fleets, ({ outputTokensPerMonth }) => [-outputTokensPerMonth]) ?? null;
    const closest = ofEngine.filter(fits).at(-1);
    const obstacle =
      sized.length > 0
        ? { leastGpus: Math.min(...sized.map(({ server }) => server.gpusPerReplica)) }
        : closest && !isSized(closest)
          ? closest
          : null;
    return { engine, best, obstacle: best ? null : obstacle };
  });
}
