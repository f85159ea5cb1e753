import type { KvPrecision } from '../catalog/precision';
import type { Model } from '../catalog/schema';
import { CALIBRATION, type Calibration, groupsOf } from './calibration';
import type { Reach } from './ranges';
import { setupObstacle, supportWarnings } from './support';
import type { Setup, Unavailable, Warning } from './types';
import { calibratedCosts, GPUS_PER_MACHINE, type UnitCosts } from './unit-costs';

/** All that the calibration says about a set-up before the workload is known. */
export interface Profile {
  costs: UnitCosts;
  obstacle: Unavailable | null;
  /** The gaps that an estimate for it has to cross. */
  reach: Reach;
  warnings: Warning[];
}

const MULTI_NODE: Warning = {
  code: 'multi-node',
  message: `No replica of more than ${GPUS_PER_MACHINE} GPUs was measured. This assumes a 400 Gb/s network between machines.`,
};

function reachOf(setup: Setup, { adjustments }: Calibration): Reach {
  const groups = groupsOf(setup);
  const isNewModel = !adjustments[groups.model] || setup.gpusPerReplica > GPUS_PER_MACHINE;
  const isNewGpu = !adjustments[groups.gpu];
  if (isNewModel || isNewGpu) return { model: Number(isNewModel), gpu: Number(isNewGpu) };
  if (adjustments[groups.stack]) return { 'gpu-count': 1, rerun: 1 };
  return adjustments[groups.modelOnGpu] ? { engine: 1, rerun: 1 } : { 'model-on-gpu': 1 };
}

/** A calibration, with the profiles worked out from it so far: every plan asks for the same few hundred. */
export class Estimator {
  private readonly profiles = new WeakMap<Model, Map<string, Profile>>();

  constructor(readonly calibration: Calibration) {}

  profileOf(setup: Setup, kvPrecision: KvPrecision | null = setup.kvPrecision): Profile {
    let ofModel = this.profiles.get(setup.model);
    if (!ofModel) {
      ofModel = new Map();
      this.profiles.set(setup.model, ofModel);
    }
    const key = `${setup.gpu.id} ${setup.gpusPerReplica} ${setup.engine.id} ${setup.precision} ${kvPrecision}`;
    let profile = ofModel.get(key);
    if (!profile) {
      profile = {
        costs: calibratedCosts({ ...setup, kvPrecision }, this.calibration),
        obstacle: setupObstacle(setup),
        reach: reachOf(setup, this.calibration),
        warnings: [...supportWarnings(setup), ...(setup.gpusPerReplica > GPUS_PER_MACHINE ? [MULTI_NODE] : [])],
      };
      ofModel.set(key, profile);
    }
    return profile;
  }
}

export const ESTIMATOR = new Estimator(CALIBRATION);
