import { unique } from '../base/collections';
import { FaultError, faultOf, isHtml } from './faults';
import { fieldsOf, parseFields, textOf } from './json';

export interface ServedModels {
  models: string[];
  /** A suggestion. Null where a gateway hides the engine. */
  engine: string | null;
}

const MAX_MODELS = 1000;

const ENGINE_BY_OWNER = new Map([
  ['vllm', 'vllm'],
  ['sglang', 'sglang'],
  ['tensorrt_llm', 'trtllm'],
  ['llamacpp', 'llamacpp'],
  // Ollama gives the model's namespace, and this is its default one.
  ['library', 'ollama'],
]);

/** Reads the body of `/v1/models`. */
export function parseServedModels(body: string): ServedModels {
  const { data } = parseFields(body) ?? {};
  if (!Array.isArray(data))
    throw new FaultError(isHtml(body) ? faultOf('html') : faultOf('not-found', 'no model list'));
  const rows = data.slice(0, MAX_MODELS).map(fieldsOf);
  return {
    models: unique(rows.map((row) => textOf(row.id)).filter(Boolean)),
    engine: rows.map((row) => ENGINE_BY_OWNER.get(textOf(row.owned_by))).find(Boolean) ?? null,
  };
}
