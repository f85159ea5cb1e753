import { billForReplicas, type Replica, type Usage } from './bill';
import { replicasPerMachine, tokensPerMonthPerReplica } from './fleet';

/** Where a challenger undercuts a baseline in whole GPUs. Volumes are output tokens a month; null is never. */
export interface Crossovers {
  /** Just above this volume it is cheaper for the first time. */
  first: number | null;
  /** Above this volume it stays cheaper. */
  lasting: number | null;
  /** How often the cheaper one changes. */
  flips: number;
  /** False when the two are so close that the scan gave up: `lasting` is then an upper bound, and `flips` a lower one. */
  isExact: boolean;
}

const MAX_STEPS = 5000;

/** A staircase runs between two parallel lines: `floorUsd + slope x volume` and `ceilingUsd + slope x volume`. */
function envelope(replica: Replica, usage: Usage) {
  const totalFor = (replicas: number) => billForReplicas(replica, replicas, usage).totalUsd;
  const lot = replicasPerMachine(replica);
  const stepTokens = tokensPerMonthPerReplica(replica.capacityTokPerS, usage);
  const floorUsd = totalFor(0);
  const slope = (totalFor(lot) - floorUsd) / (lot * stepTokens);
  return { totalFor, stepTokens, floorUsd, ceilingUsd: totalFor(usage.minReplicas + lot), slope };
}

/** Walks both staircases step by step, until their envelopes part and the order can no longer change. */
export function crossovers(baseline: Replica, challenger: Replica, usage: Usage): Crossovers {
  const base = envelope(baseline, usage);
  const rival = envelope(challenger, usage);
  const [flatter, steeper] = rival.slope < base.slope ? [rival, base] : [base, rival];
  const areParallel = flatter.slope === steeper.slope;
  const settledAt = areParallel ? Infinity : (flatter.ceilingUsd - steeper.floorUsd) / (steeper.slope - flatter.slope);

  const cheaperFrom: number[] = [];
  let flips = 0;
  let isCheaper = false;
  let volume = 0;
  let baseReplicas = usage.minReplicas;
  let rivalReplicas = usage.minReplicas;
  for (let step = 0; step < MAX_STEPS; step++) {
    if (rival.totalFor(rivalReplicas) < base.totalFor(baseReplicas) !== isCheaper) {
      isCheaper = !isCheaper;
      if (isCheaper) cheaperFrom.push(volume);
      if (step > 0) flips++;
    }
    if (volume > settledAt) break;
    const baseEnd = baseReplicas * base.stepTokens;
    const rivalEnd = rivalReplicas * rival.stepTokens;
    volume = Math.min(baseEnd, rivalEnd);
    // Steps that coincide but for rounding are one step.
    if (baseEnd <= volume * (1 + 1e-12)) baseReplicas++;
    if (rivalEnd <= volume * (1 + 1e-12)) rivalReplicas++;
  }

  const isExact = volume > settledAt || areParallel;
  const winsInTheEnd = areParallel ? isCheaper && flips === 0 : flatter === rival;
  const lasting = winsInTheEnd ? (isExact ? (cheaperFrom.at(-1) ?? null) : settledAt) : null;
  return { first: cheaperFrom[0] ?? lasting, lasting, flips, isExact };
}
