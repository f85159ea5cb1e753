import { toDigits } from '../../base/statistics';
import { monthlyBill } from '../../cost/bill';
import { meanTokPerS } from '../../cost/fleet';
import { contextLimit } from '../../launch/limits';
import type { Option } from '../../options/pricing';
import type { Plan } from '../../plan/plan';
import type { Limit } from '../../scenario/limits';
import { settingsOfScenario } from '../from-scenario';
import { PROBE_LIMITS } from '../limits';
import type { ProbeResult } from '../result';
import type { ArrivalSettings, ProbeSettings } from '../settings';
import type { Deployment } from '../to-curve';
import { bracketOf, isRateRun, type RateRun } from './search';

/** Slower than this, ten minutes bring too few requests to judge by. */
const MIN_TELLING_PER_S = 0.1;
/** A prompt comes out a little off the length that it aims for. */
const USABLE_CONTEXT_SHARE = 0.97;
const LIGHTER_LOAD_WARNINGS = ['short-replies', 'prompt-length'];

export type CheckSettings = Pick<ProbeSettings, 'inputTokens' | 'outputTokens' | 'sharedPrefixShare' | 'target'> & {
  arrivals: ArrivalSettings;
};

/** What one replica gets at the peak. */
const peakPerReplica = ({ usage, scenario }: Plan, option: Option): number =>
  toDigits((meanTokPerS(usage) * usage.peakToMean) / scenario.traffic.outputTokens / option.replicas, 3);

function sessionsPerReplica({ sessions, workload }: Plan, option: Option): ArrivalSettings['sessions'] {
  if (!sessions) return null;
  const within = (value: number, { min, max }: Limit) => Math.min(max, Math.max(min, value));
  const usableTokens = USABLE_CONTEXT_SHARE * contextLimit(option.server, workload).tokens;
  return {
    count: within(Math.ceil(sessions.atPeak / option.replicas), PROBE_LIMITS.sessions),
    historyShare: within(sessions.historyShare, PROBE_LIMITS.historyShare),
    longestInputTokens: within(Math.floor(usableTokens - workload.outputTokens), PROBE_LIMITS.inputTokens),
  };
}

/** All that a check takes from the plan. A trickle is raised to a rate worth timing, if the replica is planned for it. */
export function settingsOfPlan(plan: Plan, option: Option): CheckSettings {
  const plannedMostPerS = (option.capacityTokPerS * (1 - plan.usage.headroom)) / plan.scenario.traffic.outputTokens;
  const leastPerS = toDigits(Math.min(MIN_TELLING_PER_S, plannedMostPerS), 3);
  const requestsPerS = Math.min(PROBE_LIMITS.requestsPerS.max, Math.max(peakPerReplica(plan, option), leastPerS));
  return {
    ...settingsOfScenario(plan.scenario),
    arrivals: { requestsPerS, maxInFlight: null, searches: true, sessions: sessionsPerReplica(plan, option) },
  };
}

export const deploymentOfPlan = ({ scenario }: Plan, { server }: Option): Deployment => ({
  model: scenario.model,
  precision: scenario.precision,
  engine: server.engine.id,
  gpu: server.gpu.id,
  gpus: server.gpusPerReplica,
});

export interface Fleet {
  replicas: number;
  monthlyUsd: number;
}

/** What a check means for the plan, if the endpoint is one of its replicas. */
export interface PlanFinding {
  deployment: Deployment;
  planned: Fleet & { requestsPerS: number; headroom: number; sessions?: number };
  outcome:
    | { kind: 'holds' | 'rate-not-reached' | 'other-lengths' | 'no-rate-found' }
    | { kind: 'repriced'; fleet: Fleet };
}

/** A rate that few sessions met says nothing of more sessions, whose histories may not fit the cache. */
function provenPerS({ arrivals }: RateRun, { sessions, scenario }: Plan): number {
  if (!sessions || arrivals.sessions === null) return arrivals.askedPerS;
  const ofSessions = (arrivals.sessions * sessions.tokPerSEach) / scenario.traffic.outputTokens;
  return Math.min(arrivals.askedPerS, toDigits(ofSessions, 3));
}

function outcomeOf({ runs }: ProbeResult, plan: Plan, option: Option): PlanFinding['outcome'] {
  const { met, missed } = bracketOf(runs);
  if (!met) return { kind: 'no-rate-found' };
  if (met.warnings.some(({ code }) => LIGHTER_LOAD_WARNINGS.includes(code))) return { kind: 'other-lengths' };
  if (provenPerS(met, plan) >= peakPerReplica(plan, option)) return { kind: 'holds' };
  if (!missed) return { kind: 'rate-not-reached' };
  const capacityTokPerS = provenPerS(met, plan) * plan.scenario.traffic.outputTokens;
  const bill = monthlyBill({ ...option.replica, capacityTokPerS }, plan.usage);
  return { kind: 'repriced', fleet: { replicas: bill.replicas, monthlyUsd: bill.totalUsd } };
}

/** Null until a run has finished, and for a batch, which has no peak. */
export function planFindingOf(result: ProbeResult, plan: Plan, option: Option): PlanFinding | null {
  if (plan.scenario.traffic.batch || !result.runs.some(isRateRun)) return null;
  return {
    deployment: deploymentOfPlan(plan, option),
    planned: {
      replicas: option.replicas,
      monthlyUsd: option.bill.totalUsd,
      requestsPerS: peakPerReplica(plan, option),
      headroom: plan.usage.headroom,
      ...(plan.sessions && { sessions: Math.ceil(plan.sessions.atPeak / option.replicas) }),
    },
    outcome: outcomeOf(result, plan, option),
  };
}
