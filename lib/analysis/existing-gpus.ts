import { minBy } from '../base/collections';
import { gpuById } from '../catalog/catalog';
import type { Engine } from '../catalog/schema';
import { changeEffortOf, type Usage, usageAfterStart } from '../cost/bill';
import { replicasFor, tokensPerMonthPerReplica, volumeCarried } from '../cost/fleet';
import type { Context } from '../options/context';
import { isSized, ownIfAny, type RuledOut, type Sizing, sizeSetups } from '../options/sizing';
import type { Load } from '../performance/types';

interface Range {
  low: number;
  high: number;
}

/** What one engine gets out of the GPUs that the user already has. */
export interface ExistingFleet {
  sizing: Sizing;
  replicas: number;
  /** Requests in flight at the peak, with the headroom kept free. */
  concurrentUsers: number;
  /** Its 80% range. Null for a measurement. */
  usersRange: Range | null;
  /** Past this volume, it takes another replica. */
  outputTokensPerMonth: number;
  outputTokensRange: Range | null;
  /** The cards that the next replica needs, after any spare ones. */
  gpusForNextReplica: number;
}

export interface EngineOnExisting {
  engine: Engine;
  /** Null if no replica that meets the target fits on so few. */
  best: ExistingFleet | null;
  /** The fewest further cards with which the engine serves the scenario's traffic. Null if no number of them does. */
  gpusShort: number | null;
  /** What rules the engine's set-ups out, if none meets the target. */
  ruledOut: RuledOut[];
}

function fleetOf(sizing: Sizing, count: number, usage: Usage): ExistingFleet {
  const { server, planned, range } = sizing;
  const replicas = Math.floor(count / server.gpusPerReplica);
  // A server that works takes one request at a time, however much headroom is asked for.
  const usersAt = (load: Load | null) =>
    load ? Math.max(1, Math.floor(replicas * load.concurrency * (1 - usage.headroom) + 1e-9)) : 0;
  const volumeAt = (load: Load | null) =>
    load ? volumeCarried(replicas * tokensPerMonthPerReplica(load.outputTokPerS, usage), usage) : 0;
  const rangeOf = (figureAt: (load: Load | null) => number) =>
    range && { low: figureAt(range.low), high: figureAt(range.high) };
  return {
    sizing,
    replicas,
    concurrentUsers: usersAt(planned),
    usersRange: rangeOf(usersAt),
    outputTokensPerMonth: volumeAt(planned),
    outputTokensRange: rangeOf(volumeAt),
    gpusForNextReplica: (replicas + 1) * server.gpusPerReplica - count,
  };
}

/** The reverse question: how far do these GPUs go on each engine? */
export function capacityOfExisting(
  planned: Context,
  { gpu, count }: { gpu: string; count: number },
): EngineOnExisting[] {
  const results = sizeSetups({ ...planned, gpus: [gpuById(gpu)] });
  return planned.engines.map((engine) => {
    const usage = usageAfterStart(changeEffortOf(engine, planned.scenario), planned.usage);
    const ofEngine = results.filter(({ server }) => server.engine === engine);
    const sized = ofEngine.filter(isSized);
    const fitting = ownIfAny(sized.filter(({ server }) => server.gpusPerReplica <= count));
    const fleets = fitting.map((sizing) => fleetOf(sizing, count, usage));
    const needs = [...fitting, ...ownIfAny(sized)].map(
      ({ capacityTokPerS, server }) => replicasFor(capacityTokPerS, usage) * server.gpusPerReplica,
    );
    return {
      engine,
      best: minBy(fleets, ({ outputTokensPerMonth }) => [-outputTokensPerMonth]) ?? null,
      gpusShort: needs.length > 0 ? Math.max(0, Math.min(...needs) - count) : null,
      ruledOut: sized.length > 0 ? [] : ofEngine.filter((result) => !isSized(result)),
    };
  });
}
