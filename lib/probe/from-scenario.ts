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
