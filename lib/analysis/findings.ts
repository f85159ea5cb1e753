import { VERSION_SWING } from '../advice/confidence';
import { oncePer } from '../base/cache';
import { groupBy } from '../base/collections';
import type { Precision } from '../catalog/precision';
import type { Engine, Gpu, Rule } from '../catalog/schema';
import type { Bill } from '../cost/bill';
import { withdrawnProviderOf } from '../cost/hosted-price';
import { TIE } from '../cost/staircase';
import { type Exclusion, hardwareExclusion } from '../options/eligibility';
import type { Pair } from '../options/pairs';
import type { Option } from '../options/pricing';
import { steadyRatioOf } from '../performance/ttft';
import { type Plan, planOfContenders } from '../plan/plan';
import type { OwnCurve } from '../scenario/own-curve';
import { hostedBillOf } from './hosted';
import { isClearlyBelow, NOISE } from './noise';
import { type Disuse, whyUnused } from './own-curve-use';
import { type Tuning, tuningOf } from './tuning';

/** Something to know about a verdict. `lib/wording` puts it into words. */
export type Finding =
  | { kind: 'precision-lowered'; from: Precision }
  | { kind: 'own-curve-unused'; curve: OwnCurve; why: Disuse }
  | { kind: 'own-curve-missed'; leastConcurrency: number }
  | { kind: 'last-resort'; why: Exclusion }
  | { kind: 'spare-gpus'; billedGpus: number }
  | { kind: 'sweep-extended'; fromConcurrency: number; isUpward: boolean }
  | { kind: 'sweep-stops'; atConcurrency: number }
  | { kind: 'ttft-estimated' }
  | { kind: 'first-wave'; steady: Option }
  | { kind: 'may-take-less'; bill: Bill }
  | { kind: 'may-take-more'; bill: Bill; moveTo?: Gpu }
  | { kind: 'may-miss-target' }
  | { kind: 'hosted-cheaper'; monthlyUsd: number }
  | { kind: 'hosted-withdrawn' }
  | { kind: 'tuning-matters'; tuning: Tuning }
  | { kind: 'measured-alternative'; option: Option }
  | { kind: 'worth-a-probe'; options: [Option, ...Option[]] }
  | { kind: 'cheaper-cannot-win'; option: Option; why: Exclude<Exclusion, 'not-your-run'> }
  | { kind: 'source-disagrees'; pair: Pair }
  | { kind: 'rule-disagrees'; rule: Rule; engine: Engine };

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

/** Every load that the user measured missed the target, and the bill rests on a lighter one. */
function ownCurveMissed({ tier, point, extendedFrom }: Option): Finding[] {
  const isLighter = tier === 'own' && extendedFrom !== null && point.concurrency < extendedFrom;
  const isAtLimit = point.limitedBy === 'ttft' || point.limitedBy === 'speed';
  return isLighter && isAtLimit ? [{ kind: 'own-curve-missed', leastConcurrency: extendedFrom }] : [];
}

function cheaperSetups({ options }: Plan, chosen: Option): Finding[] {
  const cheaper = options.filter(({ bill }) => isClearlyBelow(bill.totalUsd, chosen.bill.totalUsd));
  if (chosen.tier === 'own') {
    const published = cheaper.filter(({ exclusion, tier }) => exclusion === 'not-your-run' && tier === 'published');
    const [first, ...others] = [
      ...groupBy(published, ({ server }) => `${server.engine.id} ${server.gpu.id}`).values(),
    ].map(([best]) => best);
    return first ? [{ kind: 'worth-a-probe', options: [first, ...others.slice(0, MAX_WORTH_A_PROBE - 1)] }] : [];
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
  const { verdict } = planOfContenders({ ...scenario, target: steadyTarget }, published, { belowUsd: bill.totalUsd });
  return verdict.option && { kind: 'first-wave', steady: verdict.option };
}

/** The end of the bill's range that lies further from the expected bill. */
function furtherEnd({ bill, billRange, server }: Option): Finding | null {
  if (!billRange) return null;
  const { low, high, fallback } = billRange;
  if (!high) return { kind: 'may-miss-target' };
  const isSameSize = fallback?.gpu === server.gpu && fallback.gpusPerReplica === server.gpusPerReplica;
  const moveTo = isSameSize ? undefined : fallback?.gpu;
  const isLowFurther = bill.totalUsd - low.totalUsd > high.totalUsd - bill.totalUsd;
  return isLowFurther ? { kind: 'may-take-less', bill: low } : { kind: 'may-take-more', bill: high, moveTo };
}

function hostedFinding(plan: Plan): Finding | null {
  const hosted = hostedBillOf(plan);
  if (hosted?.isCheaper) return { kind: 'hosted-cheaper', monthlyUsd: hosted.monthlyUsd };
  return withdrawnProviderOf(plan.scenario) ? { kind: 'hosted-withdrawn' } : null;
}

/** The first matching rule, if it prefers an engine that the user could run, but only for more money. */
function otherRule({ verdict, options }: Plan, { server, bill }: Option): Finding | null {
  const [rule] = verdict.matchingRules;
  if (!rule || rule.engines.includes(server.engine.id)) return null;
  const preferred = options.find((each) => !each.exclusion && rule.engines.includes(each.server.engine.id));
  const isDearer = preferred && preferred.bill.totalUsd > bill.totalUsd * TIE;
  return isDearer ? { kind: 'rule-disagrees', rule, engine: preferred.server.engine } : null;
}

function findingsOn(option: Option, plan: Plan): Finding[] {
  const { bill, server, point, extendedFrom } = option;
  const { comparison } = plan.verdict;
  const measured = plan.options.find(({ tier, exclusion }) => tier !== 'estimate' && !exclusion);
  const isMeasuredNear =
    option.tier === 'estimate' && measured && bill.totalUsd >= measured.bill.totalUsd * (1 - VERSION_SWING);
  const stopsShort = option.evidence === 'measured' && point.limitedBy === 'end-of-curve' && option.tier === 'own';
  const tuning = tuningOf(plan);
  const waived = plan.market.isOpenToAll && hardwareExclusion(server.gpu, server.gpusPerReplica, plan);
  const findings: (Finding | false | null | undefined)[] = [
    waived && { kind: 'last-resort', why: waived },
    furtherEnd(option),
    hostedFinding(plan),
    ...cheaperSetups(plan, option),
    { kind: 'spare-gpus', billedGpus: bill.billedGpus },
    extendedFrom !== null &&
      ownCurveMissed(option).length === 0 && {
        kind: 'sweep-extended',
        fromConcurrency: extendedFrom,
        isUpward: option.planned.concurrency > extendedFrom,
      },
    stopsShort && { kind: 'sweep-stops', atConcurrency: point.concurrency },
    option.curve.isTtftEstimated &&
      plan.target.ttftPercentile !== 'typical' &&
      plan.target.ttftMs !== null && { kind: 'ttft-estimated' },
    firstWave(plan, option),
    isMeasuredNear && { kind: 'measured-alternative', option: measured },
    comparison?.dissent && { kind: 'source-disagrees', pair: comparison.dissent },
    otherRule(plan, option),
    tuning && { kind: 'tuning-matters', tuning },
  ];
  return findings.flatMap((finding) => finding || []);
}

/** By how much the bill could change because of a finding. Null for a note on the evidence, which has no price. */
export function usdAtStake(finding: Finding, { bill, server }: Option, { usage }: Plan): number | null {
  switch (finding.kind) {
    case 'last-resort':
    case 'may-miss-target':
      return bill.totalUsd;
    case 'may-take-less':
    case 'may-take-more':
      return Math.abs(finding.bill.totalUsd - bill.totalUsd);
    case 'hosted-cheaper':
      return bill.totalUsd - finding.monthlyUsd;
    case 'spare-gpus':
      return bill.gpusUsd * (1 - (bill.replicas * server.gpusPerReplica) / bill.billedGpus);
    case 'sweep-stops':
      return bill.gpusUsd * (1 - usage.minReplicas / bill.replicas);
    case 'first-wave':
      return bill.totalUsd - finding.steady.bill.totalUsd;
    case 'tuning-matters':
      return finding.tuning.defaultsUsd - finding.tuning.tunedUsd;
    case 'worth-a-probe':
      return bill.totalUsd - finding.options[0].bill.totalUsd;
    case 'cheaper-cannot-win': {
      // We do not trust its bill, so only what it saves at the slow end of its range counts.
      const slowUsd = (finding.option.billRange ?? { high: finding.option.bill }).high?.totalUsd ?? Infinity;
      return isClearlyBelow(slowUsd, bill.totalUsd) ? bill.totalUsd - slowUsd : null;
    }
    default:
      return null;
  }
}

/** These say that the bill is not for what the user asked. */
export const isUrgent = ({ kind }: Finding): boolean =>
  ['precision-lowered', 'own-curve-unused', 'own-curve-missed'].includes(kind);

/** The urgent ones, then the rest by the dollars at stake, and last the notes. Those within the noise are left out. */
export const findingsOf = oncePer((plan: Plan): Finding[] => {
  const { option } = plan.verdict;
  const urgent: Finding[] = [
    ...(plan.unfitPrecision ? [{ kind: 'precision-lowered' as const, from: plan.unfitPrecision }] : []),
    ...unusedOwnCurves(plan),
    ...(option ? ownCurveMissed(option) : []),
  ];
  if (!option) return urgent;
  const ranked = findingsOn(option, plan)
    .map((finding) => ({ finding, usd: usdAtStake(finding, option, plan) }))
    .filter(({ usd }) => usd === null || usd > option.bill.totalUsd * NOISE)
    .sort((a, b) => (b.usd ?? 0) - (a.usd ?? 0));
  return [...urgent, ...ranked.map(({ finding }) => finding)];
});

/** The one fact with the most dollars at stake, if any has a price. */
export function leadingFindingOf(plan: Plan): Finding | undefined {
  const { option } = plan.verdict;
  return findingsOf(plan).find((finding) => option && usdAtStake(finding, option, plan) !== null);
}
