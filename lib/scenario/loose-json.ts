import { lineAt } from '../base/text';
import { fieldAt, ScenarioError } from './parse';

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"?`;
const COMMENTS = new RegExp(String.raw`${STRING}|\/\/.*|\/\*[^]*?(?:\*\/|$)`, 'g');
const TRAILING_COMMAS = new RegExp(String.raw`${STRING}|,(?=\s*[}\]])`, 'g');
const KEYS_AND_BRACES = new RegExp(String.raw`(${STRING})(\s*:)?|[{}]`, 'g');
const MARKDOWN_FENCE = /^ {0,3}```.*/gm;

/** Blanks rather than removes, so that a syntax error keeps its position. */
const blankUnlessString = (match: string): string => (match.startsWith('"') ? match : match.replace(/./g, ' '));

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const hint = /[“”]/.test(text) ? '. Use straight quotes, not curly ones' : '';
    const onLine = (_: string, position: string) => `on line ${lineAt(text, Number(position))}`;
    const cause = (error as Error).message.replace(/in JSON at position (\d+).*/, onLine);
    throw new ScenarioError([{ field: 'scenario', message: `is not JSON: ${cause}${hint}` }]);
  }
}

/** `JSON.parse` keeps the last of two equal keys, which would drop a whole section without a word. */
function refuseRepeatedKeys(json: string): void {
  const openObjects: { keys: Set<string>; lastKey: string }[] = [];
  for (const { 0: token, 1: written, 2: colon, index } of json.matchAll(KEYS_AND_BRACES)) {
    const object = openObjects.at(-1);
    if (token === '{') openObjects.push({ keys: new Set(), lastKey: '' });
    else if (token === '}') openObjects.pop();
    else if (written && colon && object) {
      object.lastKey = JSON.parse(written);
      if (object.keys.has(object.lastKey)) {
        const field = fieldAt(openObjects.map(({ lastKey }) => lastKey));
        throw new ScenarioError([{ field, message: `is given again on line ${lineAt(json, index)}; keep one` }]);
      }
      object.keys.add(object.lastKey);
    }
  }
}

/** JSON as people write it, perhaps with comments and trailing commas, or copied with its Markdown fence. */
export function parseLooseJson(text: string): unknown {
  if (text.trim() === '') throw new ScenarioError([{ field: 'scenario', message: 'is empty; {} takes every default' }]);
  const extras = [MARKDOWN_FENCE, COMMENTS, TRAILING_COMMAS];
  const json = extras.reduce((rest, extra) => rest.replace(extra, blankUnlessString), text);
  const value = parseJson(json);
  refuseRepeatedKeys(json);
  return value;
}
