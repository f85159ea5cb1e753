import type { z } from 'zod';
import { InputError } from '../input-error';
import { type Scenario, scenarioSchema } from './schema';

/** Room for the most curves that a scenario may hold, as the page saves them. */
export const MAX_SCENARIO_BYTES = 1_000_000;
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

function faultsOf(issue: z.core.$ZodIssue): FieldFault[] {
  const fieldAt = (path: PropertyKey[]) => path.map(String).join('.').slice(0, 120) || 'scenario';
  if (issue.code !== 'unrecognized_keys') return [{ field: fieldAt(issue.path), message: issue.message }];
  return issue.keys.map((key) => ({ field: fieldAt([...issue.path, key]), message: 'unknown field' }));
}

/** Checks a scenario and fills in what it leaves out. */
export function parseScenario(input: unknown): Scenario {
  const result = scenarioSchema.safeParse(input);
  if (!result.success) throw new ScenarioError(result.error.issues.flatMap(faultsOf).slice(0, MAX_FAULTS_SHOWN));
  return result.data;
}
