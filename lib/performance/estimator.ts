import type { KvPrecision } from '../catalog/precision';
import type { Gpu, Model } from '../catalog/schema';
import { CALIBRATION, type Calibration, groupsOf } from './calibration';
import { memoryWarnings } from './memory';
import type { Reach } from './ranges';
import type { Unavailable, Warning } from './reasons';
import type { Server } from './server';
import { serverObstacle, supportWarnings } from './support';
import { calibratedCosts, GPUS_PER_MACHINE, type UnitCosts } from './unit-costs';

/** All that the calibration says about a set-up before the workload is known. */
export interface Profile {
  costs: UnitCosts;
  obstacle: Unavailable | null;
  /** The gaps that an estimate for it has to cross. */
  reach: Reach;
  warnings: Warning[];
}

const MULTI_NODE: Warning = { code: 'multi-node' };

function reachOf(server: Server, { adjustments }: Calibration): Reach {
  const groups = groupsOf(server);
  const isNewModel = !adjustments[groups.model] || server.gpusPerReplica > GPUS_PER_MACHINE;
  const isNewGpu = !adjustments[groups.gpu];
  if (isNewModel || isNewGpu) return { model: Number(isNewModel), gpu: Number(isNewGpu) };
  if (adjustments[groups.stack]) return { 'gpu-count': 1, rerun: 1 };
  return adjustments[groups.modelOnGpu] ? { engine: 1 } : { 'model-on-gpu': 1 };
}

/** A calibration, with the profiles worked out from it so far: every plan asks for the same few hundred. */
export class Estimator {
  private readonly profiles = new WeakMap<Model, Map<Gpu, { server: Server; profile: Profile }[]>>();

  constructor(readonly calibration: Calibration) {}

  profileOf(asked: Server, kvPrecision: KvPrecision | null = asked.kvPrecision): Profile {
    const { model, gpu, gpusPerReplica, engine, precision } = asked;
    const known = this.profiles.get(model)?.get(gpu) ?? [];
    for (const { server, profile } of known) {
      const isSameServer =
        server.engine === engine &&
        server.gpusPerReplica === gpusPerReplica &&
        server.attentionRanks === asked.attentionRanks &&
        server.memoryFraction === asked.memoryFraction;
      if (isSameServer && server.precision === precision && server.kvPrecision === kvPrecision) return profile;
    }
    const server = { ...asked, kvPrecision };
    const profile = {
      costs: calibratedCosts(server, this.calibration),
      obstacle: serverObstacle(asked),
      reach: reachOf(asked, this.calibration),
      warnings: [
        ...supportWarnings(asked),
        ...memoryWarnings(server),
        ...(gpusPerReplica > GPUS_PER_MACHINE ? [MULTI_NODE] : []),
      ],
    };
    this.profiles.set(model, (this.profiles.get(model) ?? new Map()).set(gpu, [...known, { server, profile }]));
    return profile;
  }
}

export const ESTIMATOR = new Estimator(CALIBRATION);
