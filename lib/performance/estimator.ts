import type { KvPrecision } from '../catalog/precision';
import type { Gpu, Model } from '../catalog/schema';
import { CALIBRATION, type Calibration, groupsOf } from './calibration';
import { memoryWarnings } from './memory';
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
  return adjustments[groups.modelOnGpu] ? { engine: 1 } : { 'model-on-gpu': 1 };
}

/** A calibration, with the profiles worked out from it so far: every plan asks for the same few hundred. */
export class Estimator {
  private readonly profiles = new WeakMap<Model, Map<Gpu, { setup: Setup; profile: Profile }[]>>();

  constructor(readonly calibration: Calibration) {}

  profileOf(asked: Setup, kvPrecision: KvPrecision | null = asked.kvPrecision): Profile {
    const { model, gpu, gpusPerReplica, engine, precision } = asked;
    const known = this.profiles.get(model)?.get(gpu) ?? [];
    for (const { setup, profile } of known) {
      const isSameServer =
        setup.engine === engine &&
        setup.gpusPerReplica === gpusPerReplica &&
        setup.layout === asked.layout &&
        setup.memoryFraction === asked.memoryFraction;
      if (isSameServer && setup.precision === precision && setup.kvPrecision === kvPrecision) return profile;
    }
    const setup = { ...asked, kvPrecision };
    const profile = {
      costs: calibratedCosts(setup, this.calibration),
      obstacle: setupObstacle(asked),
      reach: reachOf(asked, this.calibration),
      warnings: [
        ...supportWarnings(asked),
        ...memoryWarnings(setup),
        ...(gpusPerReplica > GPUS_PER_MACHINE ? [MULTI_NODE] : []),
      ],
    };
    this.profiles.set(model, (this.profiles.get(model) ?? new Map()).set(gpu, [...known, { setup, profile }]));
    return profile;
  }
}

export const ESTIMATOR = new Estimator(CALIBRATION);
