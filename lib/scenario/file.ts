import { formatCompact } from '../base/format';
import { InputError } from '../base/input-error';
import { decodeText } from '../base/text';
import { parseLooseJson } from './loose-json';
import { MAX_SCENARIO_BYTES, parseScenario } from './parse';
import type { Scenario } from './schema';

/** A scenario, or a saved `plan --json`, which holds one. */
export function scenarioIn(json: unknown): Scenario {
  const isReport = typeof json === 'object' && json !== null && 'verdict' in json && 'scenario' in json;
  return parseScenario(isReport ? json.scenario : json);
}

export async function readScenarioFile(file: Blob): Promise<Scenario> {
  if (file.size > MAX_SCENARIO_BYTES) {
    throw new InputError(`The file is over the limit of ${formatCompact(MAX_SCENARIO_BYTES / 1e6)} MB.`);
  }
  return scenarioIn(parseLooseJson(decodeText(new Uint8Array(await file.arrayBuffer()))));
}
