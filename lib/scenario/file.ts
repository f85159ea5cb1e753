import { isRecord } from '../base/collections';
import { formatCompact } from '../base/format';
import { InputError } from '../base/input-error';
import { decodeText } from '../base/text';
import { parseLooseJson } from './loose-json';
import { MAX_SCENARIO_BYTES, parseScenario, ScenarioError } from './parse';
import type { Scenario } from './schema';

/** A scenario, and perhaps a second one to compare it with. */
export interface Scenarios {
  scenario: Scenario;
  pinned: Scenario | null;
}

function parsePinned(json: unknown): Scenario {
  try {
    return parseScenario(json);
  } catch (error) {
    if (!(error instanceof ScenarioError)) throw error;
    throw new ScenarioError(error.faults.map(({ field, message }) => ({ field: `pinned.${field}`, message })));
  }
}

/** A scenario, with another under `pinned` if it was saved from a comparison. A saved `plan --json` holds one too. */
export function scenariosIn(json: unknown): Scenarios {
  if (!isRecord(json)) return { scenario: parseScenario(json), pinned: null };
  if ('verdict' in json && 'scenario' in json) return { scenario: parseScenario(json.scenario), pinned: null };
  const { pinned = null, ...scenario } = json;
  return { scenario: parseScenario(scenario), pinned: pinned === null ? null : parsePinned(pinned) };
}

export async function readScenarioFile(file: Blob): Promise<Scenarios> {
  if (file.size > MAX_SCENARIO_BYTES) {
    throw new InputError(`The file is over the limit of ${formatCompact(MAX_SCENARIO_BYTES / 1e6)} MB.`);
  }
  return scenariosIn(parseLooseJson(decodeText(new Uint8Array(await file.arrayBuffer()))));
}
