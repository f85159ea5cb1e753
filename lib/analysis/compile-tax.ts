import { choose } from '../advice/choice';
import { pairsFor, speedsIn } from '../advice/comparison';
import { DEFAULT_ENGINE } from '../advice/decision-table';
import { oncePer } from '../base/cache';
import { ENGINES, engineById } from '../catalog/catalog';
import type { Engine } from '../catalog/schema';
import { type Bill, changeEffortOf, monthlyBill, type Replica, startsInTime, waitSeconds } from '../cost/bill';
import {
  changesPaidBy,
  type PerTokenBreakEven,
  perTokenBreakEven,
  type RequiredSpeedup,
  requiredSpeedup,
} from '../cost/break-even';
import { Staircase } from '../cost/staircase';
import type { Market } from '../options/market';
import { bestPair } from '../options/pairs';
import type { Offer, Option } from '../options/pricing';
import type { Plan } from '../plan/plan';
import { isClearlyBelow } from './noise';
import { type Crossovers, crossoversOf } from './search';

export interface TaxSide {
  engine: Engine;
  /** From new weights to the first request. */
  waitSeconds: number;
  /** Null when no set-up is viable. The compiled side runs at the baseline's speed unless a speed-up is known. */
  bill: Bill | null;
}

/** What building an engine for every model version costs, and what it would have to give back. */
export interface CompileTax {
  baseline: TaxSide;
  compiled: TaxSide;
  /** The set-up that a build would replace. */
  option: Option | null;
  /** False when that hardware, or the user's plans, rule the compiled engine out. */
  canRunHere: boolean;
  /** The compiled engine's own best set-up, where its GPUs cost clearly more than those that it would replace. */
  slowerAsPlanned: Option | null;
  requiredSpeedup: RequiredSpeedup | null;
  /** Over the baseline: 0.135 is 13.5%. Null where nobody measured it and the user assumed none. */
  speedup: { value: number; basis: 'measured' | 'assumed' } | null;
  breakEven: (PerTokenBreakEven & { wholeGpus: Crossovers; wholeGpusChangesPerMonth: number | 'any' | null }) | null;
}

const COMPILED = ENGINES.find((engine) => engine.compiled) as Engine;

/** A build's speed-up over each engine, from a pair. A decode-only pair says too little to count. */
function measuredSpeedups(plan: Plan): ((engine: Engine) => number) | null {
  const pairs = pairsFor(plan).filter(
    ({ runs, weakness }) => !weakness && runs.some((run) => run.engine === COMPILED.id),
  );
  const pair = bestPair(pairs, { shape: plan.workload });
  if (!pair) return null;
  const speeds = new Map(speedsIn(pair, plan));
  const built = speeds.get(COMPILED.id);
  speeds.delete(COMPILED.id);
  const fastest = Math.max(...speeds.values());
  return built && fastest ? ({ id }) => built / (speeds.get(id) || fastest) - 1 : null;
}

/** The staircase without a build, and the same with one. Neither depends on the volume. */
const staircasesOf = oncePer(({ staircase }: Market, plan: Plan) => {
  const { scenario } = plan;
  const unbuilt = staircase.items.filter(({ sizing }) => !sizing.server.engine.compiled);
  const baseline =
    unbuilt.length > 0
      ? new Staircase(unbuilt, staircase.usage)
      : staircase.with(() => ({ change: changeEffortOf(engineById(DEFAULT_ENGINE), scenario) }));
  const assumed = scenario.operations.assumedCompiledSpeedup;
  const speedupOver = assumed === null ? measuredSpeedups(plan) : () => assumed;
  const change = changeEffortOf(COMPILED, scenario);
  const built = ({ replica, sizing }: Offer): Replica => ({
    ...replica,
    change,
    capacityTokPerS: replica.capacityTokPerS * (1 + (speedupOver?.(sizing.server.engine) ?? 0)),
  });
  const compiled = baseline.with(built);
  const wholeGpus =
    speedupOver && crossoversOf([baseline, compiled], (volume) => compiled.usdAt(volume) < baseline.usdAt(volume));
  return { baseline, compiled, speedupOver, wholeGpus };
});

export const compileTaxOf = oncePer((plan: Plan): CompileTax => {
  const { scenario, usage, options } = plan;
  const { baseline, compiled, speedupOver, wholeGpus } = staircasesOf(plan.market, plan);
  const { offer } = choose(baseline, usage.outputTokensPerMonth, plan);
  const option = options.find(({ key }) => key === offer?.sizing.key) ?? null;
  const baselineEngine = option && !option.server.engine.compiled ? option.server.engine : engineById(DEFAULT_ENGINE);
  const sideOf = (engine: Engine, replica?: Replica): TaxSide => ({
    engine,
    waitSeconds: waitSeconds(changeEffortOf(engine, scenario)),
    bill: replica ? monthlyBill(replica, usage) : null,
  });
  const change = changeEffortOf(COMPILED, scenario);
  const noFaster = offer && startsInTime(change, usage) ? { ...offer.replica, change } : null;
  const without = sideOf(baselineEngine, offer?.replica);
  const withBuild = sideOf(
    COMPILED,
    speedupOver ? compiled.stepsAt(usage.outputTokensPerMonth)[0]?.item.replica : (noFaster ?? undefined),
  );
  const [cheapest, cheapestBuilt] = [baseline.cheapestPerToken, compiled.cheapestPerToken];
  const leavesNvidia = scenario.operations.nonNvidia || (option !== null && option.server.gpu.vendor !== 'NVIDIA');
  const basis = scenario.operations.assumedCompiledSpeedup === null ? 'measured' : 'assumed';
  const asPlanned = plan.summaries.find(({ engine }) => engine === COMPILED)?.best;
  return {
    baseline: without,
    compiled: withBuild,
    option,
    canRunHere: !(COMPILED.nvidiaOnly && leavesNvidia),
    slowerAsPlanned:
      option && asPlanned && isClearlyBelow(option.bill.gpusUsd, asPlanned.bill.gpusUsd) ? asPlanned : null,
    requiredSpeedup: offer && noFaster && requiredSpeedup(offer.replica, noFaster, usage),
    speedup: speedupOver && option && { value: speedupOver(option.server.engine), basis },
    breakEven:
      wholeGpus && cheapest && cheapestBuilt && without.bill && withBuild.bill
        ? {
            ...perTokenBreakEven(cheapest.replica, cheapestBuilt.replica, usage),
            wholeGpus,
            wholeGpusChangesPerMonth: changesPaidBy(
              without.bill.gpusUsd - withBuild.bill.gpusUsd,
              without.bill,
              withBuild.bill,
            ),
          }
        : null,
  };
});
