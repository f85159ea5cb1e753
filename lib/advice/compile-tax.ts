import { ENGINES, engineById } from '../catalog/catalog';
import type { Engine } from '../catalog/schema';
import { type Bill, changeEffortOf, monthlyBill, type Replica, waitSeconds } from '../cost/bill';
import { type BreakEven, breakEven, type RequiredSpeedup, requiredSpeedup } from '../cost/break-even';
import type { Context } from '../options/context';
import type { Option } from '../options/pricing';
import { DEFAULT_ENGINE } from './decision-table';
import type { Verdict } from './verdict';

export interface TaxSide {
  engine: Engine;
  /** From new weights to the first request. */
  waitSeconds: number;
  /** Null when no set-up is viable. The compiled side runs at the baseline's speed unless a speed-up is known. */
  replica: Replica | null;
  bill: Bill | null;
}

/** What building an engine for every model version costs, and what it would have to give back. */
export interface CompileTax {
  baseline: TaxSide;
  compiled: TaxSide;
  /** The hardware and throughput that the baseline stands on. */
  option: Option | null;
  /** False when that hardware, or the user's plans, rule the compiled engine out. */
  canRunHere: boolean;
  requiredSpeedup: RequiredSpeedup | null;
  /** Tokens per dollar over the baseline's: 0.135 is 13.5%. Null where nobody measured it and the user assumed none. */
  speedup: { value: number; basis: 'measured' | 'assumed' } | null;
  breakEven: BreakEven | null;
}

const tokensPerDollar = (replica: Replica): number =>
  replica.capacityTokPerS / (replica.gpusPerReplica * replica.usdPerGpuHour);

/** The like-for-like pair if there is one, else the recommended set-up alone. */
function chooseSides(verdict: Verdict): { baseline: Option | null; measured: Option | null } {
  const compared = verdict.contest.isRanked ? verdict.standings.map(({ option }) => option) : [];
  const measured = compared.find(({ setup }) => setup.engine.compiled);
  const unbuilt = compared.filter(({ setup }) => !setup.engine.compiled);
  const baseline = unbuilt.find(({ setup }) => setup.engine.id === verdict.engine) ?? unbuilt[0];
  return measured && baseline ? { baseline, measured } : { baseline: verdict.option, measured: null };
}

export function compileTaxOf({ scenario, usage }: Context, verdict: Verdict): CompileTax | null {
  const { baseline: option, measured } = chooseSides(verdict);
  const compiledEngine = measured?.setup.engine ?? ENGINES.find((engine) => engine.compiled);
  if (!compiledEngine) return null;
  const baselineEngine = option && !option.setup.engine.compiled ? option.setup.engine : engineById(DEFAULT_ENGINE);

  const runningOn = (engine: Engine, speedup: number): Replica | null =>
    option && {
      ...option.replica,
      capacityTokPerS: option.replica.capacityTokPerS * (1 + speedup),
      change: changeEffortOf(engine, scenario),
    };
  const sideOf = (engine: Engine, replica: Replica | null): TaxSide => ({
    engine,
    waitSeconds: waitSeconds(changeEffortOf(engine, scenario)),
    replica,
    bill: replica && monthlyBill(replica, usage),
  });

  const assumed = scenario.operations.assumedCompiledSpeedup;
  const baseline = runningOn(baselineEngine, 0);
  const noFaster = runningOn(compiledEngine, 0);
  const compiled = assumed === null ? (measured?.replica ?? noFaster) : runningOn(compiledEngine, assumed);
  const isSpeedKnown = baseline !== null && compiled !== null && (assumed !== null || measured !== null);
  const leavesNvidia = scenario.operations.nonNvidia || (option !== null && option.setup.gpu.vendor !== 'NVIDIA');
  return {
    baseline: sideOf(baselineEngine, baseline),
    compiled: sideOf(compiledEngine, compiled),
    option,
    canRunHere: !(compiledEngine.nvidiaOnly && leavesNvidia),
    requiredSpeedup: baseline && noFaster && requiredSpeedup(baseline, noFaster, usage),
    speedup: isSpeedKnown
      ? {
          value: tokensPerDollar(compiled) / tokensPerDollar(baseline) - 1,
          basis: assumed === null ? 'measured' : 'assumed',
        }
      : null,
    breakEven: isSpeedKnown ? breakEven(baseline, compiled, usage) : null,
  };
}
