import { isRecord } from '../base/collections';
import type { Feature } from './features';
import type { Flags, Rule, Settings } from './schema';

type Tree = Record<string, unknown>;

function mergedTrees(under: Tree, over: Tree): Tree {
  const entries = Object.entries(over).map(([key, value]) => {
    const before = under[key];
    return [key, isRecord(before) && isRecord(value) ? mergedTrees(before, value) : value];
  });
  return { ...under, ...Object.fromEntries(entries) };
}

/** Where two layers set the same thing, the later wins. */
export const merged = (layers: readonly Settings[]): Required<Settings> =>
  layers
    .map(({ env = {}, flags = {}, config = {} }): Tree => ({ env, flags, config }))
    .reduce(mergedTrees, { env: {}, flags: {}, config: {} }) as Required<Settings>;

/** Puts a value in place of each `{name}`. One that stands alone keeps its type. */
export function filled<Template>(template: Template, values: Record<string, string | number>): Template {
  const fill = (_key: string, item: unknown) => {
    if (typeof item !== 'string') return item;
    const [placeholder = '', name = ''] = /\{(\w+)\}/.exec(item) ?? [];
    if (!placeholder) return item;
    if (!(name in values)) throw new Error(`The launch data uses ${placeholder}, which has no value`);
    return item === placeholder ? values[name] : item.replace(placeholder, () => String(values[name]));
  };
  return JSON.parse(JSON.stringify(template), fill);
}

export const rulesFor = (rules: readonly Rule[], features: ReadonlySet<Feature>, modelId: string): Rule[] =>
  rules.filter(({ when = [], model = modelId }) => model === modelId && when.every((feature) => features.has(feature)));

/** From a command line's words, where a flag has one value at most. */
export function flagsIn(words: readonly string[] = []): Flags {
  const isFlag = (word: string) => word.startsWith('--');
  const valueIn = (next?: string) => (next === undefined || isFlag(next) ? true : next);
  return Object.fromEntries(words.flatMap((word, index) => (isFlag(word) ? [[word, valueIn(words[index + 1])]] : [])));
}

/** A flag with its value, or one word that is no flag. */
export type Argument = readonly string[];

export const argumentsOf = (flags: Flags): Argument[] =>
  Object.entries(flags).map(([name, value]) =>
    value === true ? [name] : [name, isRecord(value) ? JSON.stringify(value) : String(value)],
  );
