import { VERSION_SWING } from '../advice/confidence';
import { groupBy } from '../base/collections';
import type { Precision } from '../catalog/precision';
import type { Rule } from '../catalog/schema';
import { TIE } from '../cost/staircase';
import { type Exclusion, hardwareExclusion } from '../options/eligibility';
import type { Pair } from '../options/pairs';
import type { Option } from '../options/pricing';
import { kvCopies } from '../performance/kv-layout';
import { steadyRatioOf } from '../performance/ttft-tail';
import { type Plan, planOfContenders } from '../plan/plan';
import type { OwnCurve } from '../scenario/own-curve';
import { type Disuse, whyUnused } from './own-curve-use';
import { type Tuning, tuningOf } from './tuning';

/** Something to know about a verdict. `lib/wording` puts it into words. */
export type Finding =
  | { kind: 'precision-lowered'; from: Precision }
  | { kind: 'own-curve-unused'; curve: OwnCurve; why: Disuse }
  | { kind: 'last-resort'; why: Exclusion }
  | { kind: 'spare-gpus'; billedGpus: number }
  | { kind: 'sweep-extended'; fromConcurrency: number; isUpward: boolean }
  | { kind: 'sweep-stops'; atConcurrency: number }
  | { kind: 'ttft-estimated' }
  | { kind: 'first-wave'; steady: Option }
  | { kind: 'offload-not-modelled'; kvCopies: number }
  | { kind: 'tuning-matters'; tuning: Tuning }
  | { kind: 'measured-alternative'; option: Option }
  | { kind: 'worth-a-probe'; options: Option[] }
  | { kind: 'cheaper-cannot-win'; option: Option; why: Exclude<Exclusion, 'not-your-run'> }
  | { kind: 'source-disagrees'; pair: Pair }
  | { kind: 'rule-disagrees'; rule: Rule };

const MAX_WORTH_A_PROBE = 2;

/** For each engine that the user ran with this model: its latest curve, if the engine rests on none of them. */
function unusedOwnCurves(plan: Plan): Finding[] {
  const uses = plan.scenario.curves
    .map((curve) => ({ curve, why: whyUnused(curve, plan) }))
    .filter(({ why }) => why?.kind !== 'other-model');
  return [...groupBy(uses.toReversed(), ({ curve }) => curve.engine).values()].flatMap((same) => {
    const [{ curve, why }] = same;
    return why && same.every((each) => each.why) ? [{ kind: 'own-curve-unused', curve, why }] : [];
  });
}

function cheaperSetups({ options }: Plan, chosen: Option): Finding[] {
  const cheaper = options.filter(({ bill }) => bill.totalUsd * TIE < chosen.bill.totalUsd);
  if (chosen.tier === 'own') {
    const published = cheaper.filter(({ exclusion, tier }) => exclusion === 'not-your-run' && tier === 'published');
    const distinct = [...groupBy(published, ({ server }) => `${server.engine.id} ${server.gpu.id}`).values()].map(
      ([best]) => best,
    );
    return distinct.length > 0 ? [{ kind: 'worth-a-probe', options: distinct.slice(0, MAX_WORTH_A_PROBE) }] : [];
  }
  const [option] = cheaper;
  const why = option?.exclusion;
  return option && why && why !== 'not-your-run' ? [{ kind: 'cheaper-cannot-win', option, why }] : [];
}

/** Where a benchmark's tail sets the fleet: the verdict if the tail were that of steady traffic. */
function firstWave({ scenario, target, published }: Plan, { point, tier, bill }: Option): Finding | null {
  const { ttftMs, ttftPercentile } = target;
  if (ttftMs === null || ttftPercentile === 'typical' || tier === 'own' || point.limitedBy !== 'ttft') return null;
  const steadyTarget = {
    ...target,
    ttftPercentile: 'typical' as const,
    ttftMs: ttftMs / steadyRatioOf(ttftPercentile),
  };
  const steady = planOfContenders({ ...scenario, target: steadyTarget }, published).verdict.option;
  return steady && steady.bill.totalUsd * TIE < bill.totalUsd ? { kind: 'first-wave', steady } : null;
}

/** Most important first. */
export function findingsOf(plan: Plan): Finding[] {
  const { option, matchingRules, comparison, runnerUp } = plan.verdict;
  const general: Finding[] = [
    ...(plan.unfitPrecision ? [{ kind: 'precision-lowered' as const, from: plan.unfitPrecision }] : []),
    ...unusedOwnCurves(plan),
  ];
  if (!option) return general;
  const { bill, server, point, extendedFrom } = option;
  const measured = plan.options.find(({ tier, exclusion }) => tier !== 'estimate' && !exclusion);
  const isMeasuredNear =
    option.tier === 'estimate' && measured && bill.totalUsd >= measured.bill.totalUsd * (1 - VERSION_SWING);
  const stopsShort = option.evidence === 'measured' && point.limitedBy === 'end-of-curve' && option.tier === 'own';
  const [rule] = matchingRules;
  const tuning = tuningOf(plan);
  const waived = plan.market.isOpenToAll && hardwareExclusion(server.gpu, server.gpusPerReplica, plan);
  const findings: (Finding | false | null | undefined)[] = [
    waived && { kind: 'last-resort', why: waived },
    ...cheaperSetups(plan, option),
    bill.billedGpus > bill.replicas * server.gpusPerReplica && { kind: 'spare-gpus', billedGpus: bill.billedGpus },
    extendedFrom !== null && {
      kind: 'sweep-extended',
      fromConcurrency: extendedFrom,
      isUpward: option.planned.concurrency > extendedFrom,
    },
    stopsShort && bill.replicas > plan.usage.minReplicas && { kind: 'sweep-stops', atConcurrency: point.concurrency },
    option.isTtftEstimated && plan.target.ttftMs !== null && { kind: 'ttft-estimated' },
    firstWave(plan, option),
    option.sessionLimit === 'memory' && { kind: 'offload-not-modelled', kvCopies: kvCopies(option.server) },
    isMeasuredNear && { kind: 'measured-alternative', option: measured },
    comparison?.dissent && { kind: 'source-disagrees', pair: comparison.dissent },
    rule && runnerUp && !rule.engines.includes(server.engine.id) && { kind: 'rule-disagrees', rule },
    tuning && tuning.worstDefaultsUsd > tuning.tunedUsd * (1 + VERSION_SWING) && { kind: 'tuning-matters', tuning },
  ];
  return [...general, ...findings.flatMap((finding) => finding || [])];
}
