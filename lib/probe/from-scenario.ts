import { LIMITS } from '../scenario/limits';
import type { Scenario } from '../scenario/schema';
import type { ProbeSettings } from './settings';

type ScenarioSettings = Pick<ProbeSettings, 'inputTokens' | 'outputTokens' | 'sharedPrefixShare' | 'target'>;

/** A scenario's request shape and target. Its lengths are means, and a request needs whole tokens. */
export const settingsOfScenario = ({ traffic, target }: Scenario): ScenarioSettings => ({
  inputTokens: Math.round(traffic.inputTokens),
  outputTokens: Math.round(traffic.outputTokens),
  sharedPrefixShare: traffic.sharedPrefixShare,
  target,
});

/** A session's past is served from the cache too. Left out, its runs could be imported as if nothing were. */
export const repeatedShareOf = ({
  sharedPrefixShare,
  arrivals,
}: Pick<ProbeSettings, 'sharedPrefixShare' | 'arrivals'>) =>
  Math.min(LIMITS.sharedPrefixShare.max, Math.max(sharedPrefixShare, arrivals?.sessions?.historyShare ?? 0));
