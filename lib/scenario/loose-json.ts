import { JsonError, parseJson } from '../base/json';
import { fieldAt, ScenarioError } from './parse';

/** A scenario's JSON. A key given twice is refused, because keeping the last would drop a whole section without a word. */
export function parseLooseJson(text: string): unknown {
  if (text.trim() === '') throw new ScenarioError([{ field: 'scenario', message: 'is empty; {} takes every default' }]);
  try {
    return parseJson(text, { refuseRepeatedKeys: true });
  } catch (error) {
    if (!(error instanceof JsonError)) throw error;
    const { repeatedKey, line, message } = error;
    throw new ScenarioError([
      repeatedKey
        ? { field: fieldAt(repeatedKey), message: `is given again on line ${line}; keep one` }
        : { field: 'scenario', message: `is not JSON: ${message}` },
    ]);
  }
}
