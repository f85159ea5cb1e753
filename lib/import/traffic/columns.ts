import { InputError } from '../../base/input-error';
import { type TimeUnit, timeUnitIn } from '../numbers';
import { quoted, wordsOf } from '../text';
import type { LogTimeUnit } from './clock';
import type { DateOrder } from './dates';

/** A row is one request, the sum for a period such as a day, or a sample of tokens per second. */
export const ROW_KINDS = ['requests', 'totals', 'rates'] as const;
export type RowKind = (typeof ROW_KINDS)[number];

/** How to read a log. Columns go by their names, nested JSON keys with dots. What is left out is detected. */
export interface LogMapping {
  /** An empty name means that the log has no such column. */
  time?: string;
  input?: string;
  output?: string;
  cached?: string;
  /** Lines that share it are one reply. */
  id?: string;
  /** True where a gateway answered from its own cache. */
  cacheHit?: string;
  /** In a row of totals, how many requests it sums. */
  requests?: string;
  rows?: RowKind;
  timeUnit?: LogTimeUnit;
  dateOrder?: DateOrder;
}

export const COLUMN_ROLES = ['time', 'input', 'output', 'cached', 'id', 'cacheHit', 'requests'] as const;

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
const tokens = (side: string) => named(side, 'tokens?|toks|token count|usage');
const length = (side: string) => named(side, 'len|length|sequence length');
const UNCACHED =
  /^(usage )?((uncached|non ?cached|no cache) (input|prompt)|(input|prompt)( tokens)? ((w per o|without|no) cache( write)?|cache miss))( tokens)?$/;
const TIME_UNIT = '( (utc|iso|unix|epoch|in|s|secs?|seconds|ms|millis|milliseconds|us|ns|nano))*';

/** Likeliest first. */
const NAMES = {
  time: [
    new RegExp(`^(time ?stamp|ts|date ?time)${TIME_UNIT}$`),
    new RegExp(
      `^(created|arrival|arrived|start|started|starting|request start|received)( (at|time|timestamp))?${TIME_UNIT}$`,
    ),
    new RegExp(`^(date|time|time generated|request timestamp)${TIME_UNIT}$`),
    /^((usage|utc) )?(date|day|hour|week|month|period|first activity)( utc)?$/,
  ],
  end: [/^(end|ending|block end)( (at|time|date))?( (utc|iso))?$|^last activity$/],
  input: [
    tokens('prompt|input|context|request|prefill|in'),
    length('prompt|input|prefill|in'),
    /^(isl|tokens (in|prompt|input)|prompt eval count)$/,
    UNCACHED,
  ],
  output: [
    tokens('completion|output|generated|generation|response|decode|out'),
    length('completion|output|generated|generation|decode|out'),
    /^(osl|tokens (out|completion|output)|eval count|candidates token count)$/,
  ],
  uncached: [UNCACHED],
  cached: [
    tokens('((input|prompt) )?(cached|cache hit|cache read)( (prompt|input|content))?'),
    length('cached'),
    /^(tokens cached|((usage )?input (tokens )?)?cache reads?)$/,
  ],
  cacheWritten: [/^(input )?(cache (creation|write|writes)|(w per|with) cache write)( input)?( tokens| token count)?$/],
  /** Anthropic splits the same tokens by how long they are kept. */
  cacheWrittenPart: [/\b(cache write|ephemeral) (5m|1h)\b/],
  reasoning: [tokens('(output )?(reasoning|thoughts|thinking)( output)?')],
  total: [tokens('total'), /^(tokens total|total)$/],
  id: [/^(message|response|completion|generation) id$/, /^(request|req) id$/, /^id$/],
  cacheHit: [/^((is|response) )?(cache hit|cached|from cache|cache status)$/],
  spend: [/^(spend|(total |response )?cost( usd)?)$/],
  requests: [
    /^successful( requests)?$/,
    /^(((num|n|total|number of) )?((model|api) )?(requests|calls|invocations)|(request|call) count)$/,
  ],
  /** Only a report that sums up requests has these. */
  ofReport: [/^(models used|last activity|actual end time)$/],
  blocks: [/^hash ids$/],
};

export type Role = keyof typeof NAMES;

export const PER_SECOND = /\b(per (s|sec|second)|tps|i?rate(\d+[smh])?|throughput)\b/;
const rate = (side: string) =>
  `^(?=.*\\b(${side})\\b)(?=.*\\b(tok(en)?s? per (s|sec|second|min|minute)|tp[sm]|throughput|i?rate .*tokens)\\b)`;

/** Beside a count of tokens, these are the model's window, a size in bytes or a request's speed. */
const LAST_RESORTS: Partial<Record<Role, RegExp[]>> = {
  input: [length('context|request'), new RegExp(`^(?!.*cache)${rate('prompt|input')}`)],
  output: [length('response'), new RegExp(rate('generation|generated|completion|output'))],
  cached: [new RegExp(rate('cached'))],
};

const partsOf = (column: string): string[] => column.replace(/\.value$/, '').split(/\.(?=[a-z_])/i);

export const parentOf = (column: string): string => partsOf(column).slice(0, -1).join('.');

/**
 * `usage.prompt_tokens` goes by its last part, and AIPerf's `metrics.output_token_count.value` by the one before.
 * `cache_read.input_tokens` and `message.id` mean nothing without their parent.
 */
export function leafWords(column: string): string {
  const [leaf = '', parent = ''] = partsOf(column).slice(-2).map(wordsOf).reverse();
  return /^(cache( (read|write|creation))?|reasoning)$/.test(parent) || leaf === 'id'
    ? `${parent} ${leaf}`.trim()
    : leaf;
}

/** Under `usage` or `tokens`, a bare `input` counts tokens. Under `usage.cost` it does not. */
export function tokenWords(column: string): string {
  const [leaf, parent] = [leafWords(column), wordsOf(parentOf(column))];
  const isCount = /\b(usage|tokens?)\b/.test(parent) && !/\b(cost|price)/.test(parent);
  return isCount && !/\btokens?\b/.test(leaf) ? `${leaf} tokens` : leaf;
}

/** The columns that could play a role, likeliest first. */
export function columnsFor(role: Role, columns: readonly string[]): string[] {
  const depth = (column: string) => column.split('.').length;
  const shallowFirst = columns.toSorted((a, b) => depth(a) - depth(b));
  const spellings = shallowFirst.map((column) => [leafWords(column), tokenWords(column)]);
  const matching = (name: RegExp) => shallowFirst.filter((_, i) => spellings[i]?.some((words) => name.test(words)));
  const likely = NAMES[role].flatMap(matching);
  return likely.length > 0 ? likely : (LAST_RESORTS[role] ?? []).flatMap(matching);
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
