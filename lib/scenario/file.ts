import { formatCompact } from '../format';
import { InputError } from '../input-error';
import { decodeText } from '../text';
import { MAX_SCENARIO_BYTES, parseScenario, ScenarioError } from './parse';
import type { Scenario } from './schema';

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"?`;
const COMMENTS = new RegExp(String.raw`${STRING}|\/\/.*|\/\*[^]*?(?:\*\/|$)`, 'g');
const TRAILING_COMMAS = new RegExp(String.raw`${STRING}|,(?=\s*[}\]])`, 'g');
const MARKDOWN_FENCE = /^ {0,3}```.*/gm;

/** Blanks rather than removes, so that a syntax error keeps its position. */
const blankUnlessString = (match: string): string => (match.startsWith('"') ? match : match.replace(/./g, ' '));

/** JSON as people write it, perhaps with comments and trailing commas, or copied with its Markdown fence. */
export function parseLooseJson(text: string): unknown {
  if (text.trim() === '') throw new ScenarioError([{ field: 'scenario', message: 'is empty; {} takes every default' }]);
  try {
    const extras = [MARKDOWN_FENCE, COMMENTS, TRAILING_COMMAS];
    return JSON.parse(extras.reduce((rest, extra) => rest.replace(extra, blankUnlessString), text));
  } catch (error) {
    const hint = /[“”]/.test(text) ? '. Use straight quotes, not curly ones' : '';
    const onLine = (_: string, position: string) => `on line ${text.slice(0, Number(position)).split('\n').length}`;
    const cause = (error as Error).message.replace(/in JSON at position (\d+).*/, onLine);
    throw new ScenarioError([{ field: 'scenario', message: `is not JSON: ${cause}${hint}` }]);
  }
}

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
