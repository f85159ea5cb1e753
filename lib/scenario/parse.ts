import type { z } from 'zod';
import { formatNumber } from '../base/format';
import { InputError } from '../base/input-error';
import { plainFault } from '../base/plain-fault';
import { withSection, withTraffic } from './edit';
import { withUse } from './restate';
import { type Scenario, type ScenarioInput, scenarioSchema } from './schema';
import { AGENT_TTFT_MS, isAgent } from './uses';
import { statedUse } from './volume';

/** Room for the most curves that a scenario may hold, as the page saves them. */
export const MAX_SCENARIO_BYTES = 1_000_000;
/** Also more than those curves need. Finding a fault in each of half a million values would take seconds. */
const MAX_VALUES = 20_000;
const MAX_FAULTS_SHOWN = 5;

export interface FieldFault {
  /** A dotted path, such as `traffic.inputTokens`. */
  field: string;
  message: string;
}

export class ScenarioError extends InputError {
  readonly faults: FieldFault[];

  constructor(faults: FieldFault[]) {
    super(faults.map(({ field, message }) => `${field}: ${message}`).join('\n'));
    this.faults = faults;
  }
}

export const fieldAt = (path: PropertyKey[]): string => path.map(String).join('.').slice(0, 120) || 'scenario';

function faultsOf(issue: z.core.$ZodIssue): FieldFault[] {
  if (issue.code !== 'unrecognized_keys') return [{ field: fieldAt(issue.path), message: issue.message }];
  return issue.keys.map((key) => ({ field: fieldAt([...issue.path, key]), message: 'unknown field' }));
}

function hasTooManyValues(input: unknown): boolean {
  const values = [input];
  for (const value of values) {
    const inner = typeof value === 'object' && value !== null ? Object.values(value) : [];
    if (values.length + inner.length > MAX_VALUES) return true;
    values.push(...inner);
  }
  return false;
}

/** A name that was cut inside an emoji ends in half a character, which HTML cannot carry. */
const whole = (name: string): string => name.replace(/\p{Surrogate}/gu, '\ufffd');

function withWholeNames(scenario: Scenario): Scenario {
  for (const named of [scenario.fineTune, scenario.customModel]) if (named) named.name = whole(named.name);
  for (const curve of scenario.curves) if (curve.label) curve.label = whole(curve.label);
  return scenario;
}

/** Agents start from another TTFT limit and peak than the general defaults. */
function withAgentDefaults(scenario: Scenario, { target, traffic }: ScenarioInput): Scenario {
  const use = statedUse(scenario);
  if (use ? !isAgent(use) : !scenario.traffic.sessions) return scenario;
  const peakToMean = traffic?.peakToMean ?? (use ? withUse(scenario, use) : scenario).traffic.peakToMean;
  const ttftMs = target?.ttftMs === undefined ? AGENT_TTFT_MS : target.ttftMs;
  return withSection(withTraffic(scenario, { peakToMean }), 'target', { ttftMs });
}

/** Checks a scenario and fills in what it leaves out. */
export function parseScenario(input: unknown): Scenario {
  if (hasTooManyValues(input)) {
    throw new ScenarioError([{ field: 'scenario', message: `holds more than ${formatNumber(MAX_VALUES)} values` }]);
  }
  const result = scenarioSchema.safeParse(input, { error: plainFault });
  if (!result.success) throw new ScenarioError(result.error.issues.flatMap(faultsOf).slice(0, MAX_FAULTS_SHOWN));
  return withAgentDefaults(withWholeNames(result.data), input as ScenarioInput);
}
