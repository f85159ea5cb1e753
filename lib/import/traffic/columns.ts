import { InputError } from '../../base/input-error';
import { type TimeUnit, timeUnitIn } from '../numbers';
import { quoted, wordsOf } from '../text';
import type { LogTimeUnit } from './clock';
import type { DateOrder } from './dates';

/** How to read a log. Columns go by their names, nested JSON keys with dots. What is left out is detected. */
export interface LogMapping {
  /** An empty name means that the log has no such column. */
  time?: string;
  input?: string;
  output?: string;
  cached?: string;
  timeUnit?: LogTimeUnit;
  dateOrder?: DateOrder;
}

export interface LogLayout {
  columns: string[];
  mapping: LogMapping;
}

/** The log can be read once the user has said what a column means. */
export class MappingError extends InputError {
  constructor(
    message: string,
    readonly needs: keyof LogMapping | null,
    readonly layout: LogLayout,
  ) {
    super(message);
  }
}

const named = (side: string, measure: string) =>
  new RegExp(`^(usage )?((num|n) )?(${side}) ?(${measure})( (tokens|count|n))?$`);
const tokens = (side: string) => named(side, 'tokens?|toks|token count');
const length = (side: string) => named(side, 'len|length|sequence length');
const TIME_UNIT = '( (utc|iso|unix|epoch|in|s|secs?|seconds|ms|millis|milliseconds|us|ns|nano))*';

/** Likeliest first. */
const NAMES = {
  time: [
    new RegExp(`^(time ?stamp|ts|date ?time)${TIME_UNIT}$`),
    new RegExp(`^(created|arrival|arrived|start|started|request start|received)( (at|time|timestamp))?${TIME_UNIT}$`),
    new RegExp(`^(date|time|time generated|request timestamp)${TIME_UNIT}$`),
  ],
  input: [
    tokens('prompt|input|context|request|prefill|in'),
    length('prompt|input|prefill|in'),
    /^(isl|tokens (in|prompt|input)|prompt eval count)$/,
  ],
  output: [
    tokens('completion|output|generated|generation|response|decode|out'),
    length('completion|output|generated|generation|decode|out'),
    /^(osl|tokens (out|completion|output)|eval count|candidates token count)$/,
  ],
  cached: [
    tokens('cached|cached (prompt|input|content)|(prompt )?cache hit|cache read( input)?'),
    length('cached'),
    /^tokens cached$/,
  ],
  cacheWritten: [tokens('cache (creation|write) input')],
  // Gemini counts these apart from the output.
  thoughts: [/^thoughts token count$/],
  blocks: [/^hash ids$/],
};

export type Role = keyof typeof NAMES;

/** Beside a count of tokens, these are the model's window or a size in bytes. */
const LAST_RESORTS: Partial<Record<Role, RegExp>> = { input: length('context|request'), output: length('response') };

/** `usage.prompt_tokens` goes by its last part, and AIPerf's `metrics.output_token_count.value` by the one before. */
export const leafWords = (column: string): string =>
  wordsOf(
    column
      .replace(/\.value$/, '')
      .split(/\.(?=[a-z_])/i)
      .at(-1) ?? '',
  );

/** The columns that could play a role, likeliest first. */
export function columnsFor(role: Role, columns: readonly string[]): string[] {
  const depth = (column: string) => column.split('.').length;
  const shallowFirst = columns.toSorted((a, b) => depth(a) - depth(b));
  const matching = (name: RegExp | undefined) => shallowFirst.filter((column) => name?.test(leafWords(column)));
  const likely = NAMES[role].flatMap(matching);
  return likely.length > 0 ? likely : matching(LAST_RESORTS[role]);
}

export function namedColumn(role: keyof LogMapping, name: string, layout: LogLayout): string {
  const { columns } = layout;
  const column = columns.find((each) => each === name) ?? columns.find((each) => wordsOf(each) === wordsOf(name));
  if (column === undefined)
    throw new MappingError(`there is no column ${quoted(name)}. ${listColumns(columns)}`, role, layout);
  return column;
}

export const listColumns = (columns: readonly string[]): string =>
  `The columns are ${columns.slice(0, 30).map(quoted).join(', ')}${columns.length > 30 ? ' and more' : ''}`;

/** Public traces count from their start, each in its own unit, and only their other columns tell them apart. */
const TRACE_UNITS: [string[], TimeUnit][] = [
  [['request tokens', 'response tokens'], 's'], // BurstGPT
  [['chat id', 'hash ids'], 's'], // Qwen-Bailian, otherwise laid out like Mooncake
  [['hash ids', 'input length'], 'ms'], // Mooncake
];

export function statedTimeUnit(time: string, columns: readonly string[]): TimeUnit | null {
  const words = columns.map(leafWords);
  const trace = TRACE_UNITS.find(([names]) => names.every((name) => words.some((word) => word.startsWith(name))));
  return timeUnitIn(leafWords(time)) ?? trace?.[1] ?? null;
}
