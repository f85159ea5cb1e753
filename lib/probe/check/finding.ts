import { canonicalJson } from '../../base/collections';
import { toDigits } from '../../base/statistics';
import { twinsOf } from '../../catalog/architecture';
import type { Precision } from '../../catalog/precision';
import type { Option } from '../../options/pricing';
import { plan as makePlan, type Plan } from '../../plan/plan';
import { withOwnCurves } from '../../scenario/edit';
import type { OwnCurve } from '../../scenario/own-curve';
import { repeatedShareOf } from '../from-scenario';
import type { ProbeResult } from '../result';
import type { Deployment } from '../to-curve';
import { curveOfCheck, hasOtherLengths } from './capacity';
import { deploymentOfPlan, peakPerReplica, settingsOfPlan } from './plan';
import { bracketOf, isRateRun, type RateRun } from './search';

/** What a server says of itself, in the catalogue's ids. Null stands for what it does not say. */
export interface Served {
  model: string | null;
  precision: Precision | null;
  engine: string | null;
}

/** Where that contradicts the plan. */
export function mismatchesOf({ model, precision, engine }: Served, planned: Deployment): Partial<Served> {
  return {
    ...(model && !twinsOf(planned.model).includes(model) && { model }),
    ...(precision && precision !== planned.precision && { precision }),
    // Both TensorRT-LLM backends answer under one name.
    ...(engine && !planned.engine.startsWith(engine) && { engine }),
  };
}

export interface Fleet {
  replicas: number;
  monthlyUsd: number;
}

/** What a check means for the plan, if the endpoint is one of its replicas. */
export interface PlanFinding {
  deployment: Deployment;
  planned: Fleet & { requestsPerS: number; headroom: number; sessions?: number };
  outcome:
    | { kind: 'holds' | 'fails' | 'rate-not-reached' | 'other-lengths' | 'other-server' | 'no-rate-found' }
    | { kind: 'repriced'; fleet: Fleet };
}

/** A rate that few sessions met says nothing of more sessions, whose histories may not fit the cache. */
function provenPerS({ arrivals }: RateRun, { sessions, scenario }: Plan): number {
  if (!sessions || arrivals.sessions === null) return arrivals.askedPerS;
  const ofSessions = (arrivals.sessions * sessions.tokPerSEach) / scenario.traffic.outputTokens;
  return Math.min(arrivals.askedPerS, toDigits(ofSessions, 3));
}

/** Planned afresh on the measurement, so that this is the bill which applying it gives. */
function fleetOn(curve: OwnCurve, { scenario, published, today }: Plan): Fleet | null {
  const narrowed = { ...scenario, engines: [curve.engine], gpus: [curve.gpu], curves: [] };
  const option = makePlan(withOwnCurves(narrowed, [curve]), published, today).options.find(
    ({ tier }) => tier === 'own',
  );
  return option ? { replicas: option.replicas, monthlyUsd: option.bill.totalUsd } : null;
}

function outcomeOf(result: ProbeResult, plan: Plan, option: Option): PlanFinding['outcome'] {
  const { met, missed } = bracketOf(result.runs);
  const plannedPerS = peakPerReplica(plan, option);
  const curve = curveOfCheck(result, deploymentOfPlan(plan, option));
  if (!met) return { kind: curve || (missed && missed.arrivals.askedPerS <= plannedPerS) ? 'fails' : 'no-rate-found' };
  if (hasOtherLengths(met)) return { kind: 'other-lengths' };
  if (provenPerS(met, plan) >= plannedPerS) return { kind: 'holds' };
  if (!curve) return { kind: 'rate-not-reached' };
  const fleet = fleetOn(curve, plan);
  return fleet ? { kind: 'repriced', fleet } : { kind: 'fails' };
}

/** Null until a run has finished, and for a batch, which has no peak. */
export function planFindingOf(result: ProbeResult, plan: Plan, option: Option, served?: Served): PlanFinding | null {
  if (plan.scenario.traffic.batch || !result.runs.some(isRateRun)) return null;
  const deployment = deploymentOfPlan(plan, option);
  const isOtherServer = served && Object.keys(mismatchesOf(served, deployment)).length > 0;
  return {
    deployment,
    planned: {
      replicas: option.replicas,
      monthlyUsd: option.bill.totalUsd,
      requestsPerS: peakPerReplica(plan, option),
      headroom: plan.usage.headroom,
      ...(plan.sessions && { sessions: Math.ceil(plan.sessions.atPeak / option.replicas) }),
    },
    outcome: isOtherServer ? { kind: 'other-server' } : outcomeOf(result, plan, option),
  };
}

/** The measurement that a check offers the scenario. */
export const curveToApply = (result: ProbeResult, finding: PlanFinding | null): OwnCurve | null =>
  finding && finding.outcome.kind !== 'other-server' ? curveOfCheck(result, finding.deployment) : null;

/** Whether a probe had the verdict's replica, request shape and target. What it did not record is taken to agree. */
export function testsVerdict(result: ProbeResult, deployment: Deployment, plan: Plan): boolean {
  const { option } = plan.verdict;
  if (!option) return false;
  const planned = deploymentOfPlan(plan, option);
  const { inputTokens, outputTokens, target, ...settings } = settingsOfPlan(plan, option);
  const tested = [{ ...planned, ...deployment }, result.asked, result.sharedPrefixShare, result.target];
  return (
    canonicalJson(tested) === canonicalJson([planned, { inputTokens, outputTokens }, repeatedShareOf(settings), target])
  );
}

/** What an earlier check says of today's verdict: null if it tested another. A pass does not vouch for a larger fleet. */
export function findingNow(result: ProbeResult, then: PlanFinding | null, plan: Plan): PlanFinding | null {
  const { option } = plan.verdict;
  if (!then || !option || !testsVerdict(result, then.deployment, plan)) return null;
  if (then.outcome.kind === 'other-server') return then;
  const now = planFindingOf(result, plan, option);
  return now?.outcome.kind === 'holds' && option.replicas > then.planned.replicas ? null : now;
}
