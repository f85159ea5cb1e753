import { orNull } from '../../base/input-error';
import { isFigure } from '../numbers';
import { wordsOf } from '../text';
import { columnsFor, type LogMapping, leafWords, type Role, tokenWords } from './columns';
import { type CountReader, countReader } from './counts';
import type { LogRows } from './log-rows';
import { cellsOf } from './sample';

// APIs split a request's tokens into buckets, and differ on whether the cache and the reasoning lie inside the input
// and the output or beside them. A row's total tells which. Without one, the sizes or the names do.

export interface Tokens {
  input: number | null;
  output: number | null;
  cached: number | null;
  /** The row's total holds more than its buckets explain. */
  isShortOfTotal: boolean;
}

export interface TokenReader<Data> {
  read(data: Data): Tokens;
  /** The columns that were found to lie beside the input or the output, and were added to it. */
  added: Record<Side, Set<string>>;
}

type Side = 'input' | 'output';

interface Bucket<Data> {
  column: string;
  side: Side;
  read(data: Data): number;
}

/** Every choice among them may be tried on a row. */
const MAX_BUCKETS = 8;
const SIDES: [Side, RegExp][] = [
  ['output', /\b(output|completion|reasoning|thinking|thoughts)\b/],
  ['input', /\b(input|prompt|cached?)\b/],
];
const NO_TOKENS = /\b(cost|price|usd|spend|ms|time|duration|latency|chars?|bytes|rate|ratio|max|total|id)\b/;

/** Where the tokens of a column with no known name would belong, such as `input_audio`. */
function sideOf(column: string): Side | undefined {
  const words = wordsOf(column);
  return NO_TOKENS.test(words) ? undefined : SIDES.find(([, name]) => name.test(words))?.[0];
}

const isLangfuse = (column: string): boolean => /\busage details (input|output)$/.test(wordsOf(column));

/** OpenTelemetry borrows Anthropic's and Bedrock's names, but counts the cache inside the input. */
function isKnownToLeaveCacheOut(input: string, cacheWritten: string[]): boolean {
  const isAnthropic =
    /^input token(s| count)$/.test(tokenWords(input)) &&
    cacheWritten.some((column) => /^cache \w+ input/.test(leafWords(column)) && !column.includes('gen_ai'));
  return isAnthropic || isLangfuse(input) || columnsFor('uncached', [input]).length > 0;
}

/** The first is Gemini's name. */
const isKnownToLeaveReasoningOut = (output: string): boolean =>
  leafWords(output) === 'candidates token count' || isLangfuse(output);

/** A part that is larger than the whole lies beside it. */
function liesBeside<Data>(log: LogRows<Data>, parts: Bucket<Data>[], whole: CountReader<Data>): boolean {
  const exceeds = (data: Data) => sumOf(parts, data) > (orNull(() => whole(data)) ?? Infinity);
  return log.sample.some(exceeds);
}

function sumOf<Data>(buckets: readonly Bucket<Data>[], data: Data): number {
  let total = 0;
  for (const bucket of buckets) total += bucket.read(data);
  return total;
}

/** The fewest buckets that make up the gap between a row's total and its input and output. */
function bucketsMaking<Data>(gap: number, buckets: readonly Bucket<Data>[], data: Data): Bucket<Data>[] | undefined {
  const choices = [{ chosen: [] as Bucket<Data>[], tokens: 0 }];
  for (const bucket of buckets) {
    const size = bucket.read(data);
    for (const { chosen, tokens } of size > 0 ? [...choices] : []) {
      if (tokens + size === gap) return [...chosen, bucket];
      if (tokens + size < gap) choices.push({ chosen: [...chosen, bucket], tokens: tokens + size });
    }
  }
  return undefined;
}

export function tokenReader<Data>(log: LogRows<Data>, mapping: LogMapping): TokenReader<Data> {
  /** One log can mix APIs that name a count differently, so a known name brings the other known names with it. */
  const namesOf = (role: Role, chosen = columnsFor(role, log.columns)[0]) => {
    const known = columnsFor(role, log.columns);
    return chosen === known[0] ? known : chosen ? [chosen] : [];
  };
  const names = {
    input: namesOf('input', mapping.input),
    output: namesOf('output', mapping.output),
    cached: namesOf('cached', mapping.cached),
    cacheWritten: namesOf('cacheWritten'),
    reasoning: namesOf('reasoning'),
  };
  const bucketOf = (side: Side, columns: string[]): Bucket<Data>[] => {
    const read = countReader(log, columns);
    return columns.slice(0, 1).map((column) => ({ column, side, read: (data) => orNull(() => read(data)) ?? 0 }));
  };
  const cache = [...bucketOf('input', names.cached), ...bucketOf('input', names.cacheWritten)];
  const reasoning = bucketOf('output', names.reasoning);
  const named = Object.values(names).flat();
  const others = log.columns.flatMap((column) => {
    const side = named.includes(column) ? undefined : sideOf(column);
    const isUsed = side && cellsOf(log, log.cellReader(column)).some((cell) => isFigure(cell) && cell !== '0');
    return isUsed ? bucketOf(side, [column]) : [];
  });
  const buckets = [...cache, ...reasoning, ...others].slice(0, MAX_BUCKETS);

  const [input, output, cached] = [
    countReader(log, names.input),
    countReader(log, names.output),
    countReader(log, names.cached),
  ];
  const total = countReader(log, namesOf('total'));
  const gapOf = (data: Data, counted: number) => (orNull(() => total(data)) || Number.NaN) - counted;

  const [inputColumn = '', outputColumn = ''] = [mapping.input, mapping.output];
  const isCacheBeside =
    isKnownToLeaveCacheOut(inputColumn, names.cacheWritten) ||
    (!tokenWords(inputColumn).startsWith('prompt') && liesBeside(log, cache, input));
  const isReasoningBeside = isKnownToLeaveReasoningOut(outputColumn) || liesBeside(log, reasoning, output);
  const usual = [...(isCacheBeside ? cache : []), ...(isReasoningBeside ? reasoning : [])];
  // Some gateways leave the cache out of their total, which then proves nothing.
  const isTotalWhole = !log.sample.some((data) =>
    orNull(
      () => sumOf(cache, data) > (input(data) ?? 0) && gapOf(data, (input(data) ?? 0) + (output(data) ?? 0)) === 0,
    ),
  );

  const added = { input: new Set<string>(), output: new Set<string>() };
  return {
    added,
    read(data) {
      const tokens: Tokens = { input: input(data), output: output(data), cached: cached(data), isShortOfTotal: false };
      const gap = gapOf(data, (tokens.input ?? 0) + (tokens.output ?? 0));
      const shown = gap > 0 ? bucketsMaking(gap, buckets, data) : gap === 0 && isTotalWhole ? [] : undefined;
      tokens.isShortOfTotal = gap > 0 && !shown;
      for (const { column, side, read } of shown ?? usual) {
        const size = read(data);
        if (size === 0) continue;
        tokens[side] = (tokens[side] ?? 0) + size;
        added[side].add(column);
      }
      return tokens;
    },
  };
}
