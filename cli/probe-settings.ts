import { InputError } from '@/lib/base/input-error';
import type { Option } from '@/lib/options/pricing';
import type { Plan } from '@/lib/plan/plan';
import { settingsOfPlan } from '@/lib/probe/check/plan';
import { settingsOfScenario } from '@/lib/probe/from-scenario';
import { parseProbeSettings } from '@/lib/probe/parse-settings';
import type { ProbeSettings, ProbeSettingsInput } from '@/lib/probe/settings';
import { DEFAULT_SCENARIO } from '@/lib/scenario/defaults';
import { withSection, withTraffic } from '@/lib/scenario/edit';
import type { Scenario } from '@/lib/scenario/schema';
import { planToday } from '@/server/plan-today';
import { PERCENTILES, type ProbeOptions } from './probe-options';

/** The set-up of a plan that a check is held against. */
export interface Planned {
  plan: Plan;
  option: Option;
}

const ARRIVAL_FLAGS = {
  search: '--search',
  maxInFlight: '--max-in-flight',
  sessions: '--sessions',
  historyShare: '--history-share',
} as const;

/** Flags outrank the scenario, and so they change its plan too. */
function withWorkloadFlags(scenario: Scenario, options: ProbeOptions): Scenario {
  const { traffic, target } = scenario;
  const shaped = withTraffic(scenario, {
    inputTokens: options.inputTokens ?? traffic.inputTokens,
    outputTokens: options.outputTokens ?? traffic.outputTokens,
    sharedPrefixShare: options.sharedPrefix ?? traffic.sharedPrefixShare,
  });
  return withSection(shaped, 'target', {
    ttftMs: options.ttftMs ?? target.ttftMs,
    ttftPercentile: options.ttftPercentile ? PERCENTILES[options.ttftPercentile] : target.ttftPercentile,
    tokPerSPerUser: options.tokPerSPerUser ?? target.tokPerSPerUser,
  });
}

/** The verdict's set-up, or else the cheapest that the flags describe. Null if there is no plan to check. */
export function plannedOf(options: ProbeOptions, given: Scenario | null): Planned | null {
  if (!given || options.rate === undefined) return null;
  if (given.traffic.batch) {
    throw new InputError(
      'a batch has no peak rate or target to check. Leave out --rate to measure a curve, which prices the batch',
    );
  }
  const { engine, gpu, gpus, pricedAs: model = given.model, precision = given.precision } = options;
  const priced = planToday({ ...withWorkloadFlags(given, options), model, precision });
  const isNamed = ({ server }: Option) =>
    server.engine.id === (engine ?? server.engine.id) &&
    server.gpu.id === (gpu ?? server.gpu.id) &&
    server.gpusPerReplica === (gpus ?? server.gpusPerReplica);
  const option = [priced.verdict.option, ...priced.options].find((candidate) => candidate && isNamed(candidate));
  return option ? { plan: priced, option } : null;
}

function arrivalsOf(options: ProbeOptions, planned: Planned | null): ProbeSettingsInput['arrivals'] {
  if (options.rate === undefined) {
    const stray = Object.entries(ARRIVAL_FLAGS).find(([key]) => key in options);
    if (stray) throw new InputError(`${stray[1]} needs --rate`);
    return null;
  }
  const ofPlan = planned && settingsOfPlan(planned.plan, planned.option).arrivals;
  const requestsPerS = options.rate === true ? ofPlan?.requestsPerS : options.rate;
  if (requestsPerS === undefined) {
    throw new InputError(
      options.scenario === undefined
        ? '--rate needs a number, or a --scenario to take it from'
        : 'the plan has no such set-up that meets the target, so it gives no rate. Give --rate a number',
    );
  }
  const count = options.sessions ?? ofPlan?.sessions?.count;
  const historyShare = options.historyShare ?? ofPlan?.sessions?.historyShare;
  if ((count === undefined) !== (historyShare === undefined)) {
    throw new InputError('--sessions and --history-share go together');
  }
  return {
    requestsPerS,
    maxInFlight: options.maxInFlight,
    // Whoever counts the requests has said how many to send.
    searches: options.search ?? options.requests === undefined,
    sessions: count === undefined || historyShare === undefined ? null : { ...ofPlan?.sessions, count, historyShare },
  };
}

export function settingsOf(
  options: ProbeOptions,
  served: Pick<ProbeSettings, 'model' | 'engine'>,
  scenario: Scenario | null,
  planned: Planned | null,
): ProbeSettings {
  const { api, concurrency, requests: requestsPerLevel, ignoreEos, levelSeconds, stallSeconds } = options;
  return parseProbeSettings({
    ...served,
    ...(planned
      ? settingsOfPlan(planned.plan, planned.option)
      : settingsOfScenario(withWorkloadFlags(scenario ?? DEFAULT_SCENARIO, options))),
    ...{ api, concurrency, requestsPerLevel, ignoreEos, levelSeconds, stallSeconds },
    arrivals: arrivalsOf(options, planned),
  });
}
