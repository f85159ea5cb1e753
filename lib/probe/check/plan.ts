import { toDigits } from '../../base/statistics';
import { meanTokPerS } from '../../cost/fleet';
import { contextLimit } from '../../launch/limits';
import type { Option } from '../../options/pricing';
import type { Plan } from '../../plan/plan';
import type { Limit } from '../../scenario/limits';
import { settingsOfScenario } from '../from-scenario';
import { PROBE_LIMITS } from '../limits';
import type { ArrivalSettings, ProbeSettings } from '../settings';
import type { Deployment } from '../to-curve';

/** Slower than this, ten minutes bring too few requests to judge by. */
const MIN_TELLING_PER_S = 0.1;
/** A prompt comes out a little off the length that it aims for. */
const USABLE_CONTEXT_SHARE = 0.97;

export type CheckSettings = Pick<ProbeSettings, 'inputTokens' | 'outputTokens' | 'sharedPrefixShare' | 'target'> & {
  arrivals: ArrivalSettings;
};

/** What one replica gets at the peak. */
export const peakPerReplica = ({ usage, scenario }: Plan, option: Option): number =>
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

export function deploymentOfPlan({ scenario }: Plan, { server }: Option): Deployment {
  const { attentionRanks, contextRanks, pipelineStages, draftTokens, kvPrecision, split } = server;
  return {
    model: scenario.model,
    precision: scenario.precision,
    engine: server.engine.id,
    gpu: server.gpu.id,
    gpus: server.gpusPerReplica,
    settings: { attentionRanks, contextRanks, pipelineStages, draftTokens, kvPrecision, ...(split && { split }) },
  };
}
