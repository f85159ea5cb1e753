import { orNull } from '../../base/input-error';
import { wordsOf } from '../text';
import { columnsFor, type LogMapping, leafWords, type Role, tokenWords } from './columns';
import { type CountReader, countReader } from './counts';
import type { LogRows } from './log-rows';
import { isCommon } from './sample';

// APIs split a request's tokens into buckets, and differ on whether the cache and the reasoning lie inside the input
// and the output or beside them. A row's total tells which. Without one, the sizes or the names do.

interface Tokens {
  input: number | null;
  output: number | null;
  cached: number | null;
  /** The row's total holds more than its buckets explain. */
  isShortOfTotal: boolean;
}

type Side = 'input' | 'output';

interface Bucket<Data> {
  column: string;
  side: Side;
  read(data: Data): number;
}

/** Langfuse counts every bucket apart, and Gemini the input of its tools. */
const ALWAYS_BESIDE = /\busage details (input|output) |\btool use prompt token count$/;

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

/** A part that is larger than the whole lies beside it. A reply that is cut off may be a token or two out. */
function liesBeside<Data>(log: LogRows<Data>, parts: Bucket<Data>[], whole: CountReader<Data>): boolean {
  const rows = log.sample.filter((data) => sumOf(parts, data) > 0);
  return isCommon(rows.map((data) => sumOf(parts, data) > 1.02 * (orNull(() => whole(data)) ?? Infinity) + 2));
}

function sumOf<Data>(buckets: readonly Bucket<Data>[], data: Data): number {
  let total = 0;
  for (const bucket of buckets) total += bucket.read(data);
  return total;
}

export function tokenReader<Data>(log: LogRows<Data>, mapping: LogMapping) {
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
  const readerOf = (columns: string[]) => countReader(log, columns, mapping.rows === 'rates');
  const bucketOf = (side: Side, columns: string[]): Bucket<Data>[] => {
    const read = readerOf(columns);
    return columns.slice(0, 1).map((column) => ({ column, side, read: (data) => orNull(() => read(data)) ?? 0 }));
  };
  const parts = names.cacheWritten.length > 0 ? [] : columnsFor('cacheWrittenPart', log.columns);
  const cache = [names.cached, names.cacheWritten, ...parts.map((part) => [part])].flatMap((columns) =>
    bucketOf('input', columns),
  );
  const reasoning = bucketOf('output', names.reasoning);
  const named = [...Object.values(names).flat(), ...parts];
  const others = log.columns
    .filter((column) => !named.includes(column) && ALWAYS_BESIDE.test(wordsOf(column)))
    .flatMap((column) => bucketOf(/output/i.test(column) ? 'output' : 'input', [column]));

  const [input, output, cached] = [readerOf(names.input), readerOf(names.output), readerOf(names.cached)];
  const total = countReader(log, namesOf('total'));
  const gapOf = (data: Data, counted: number) => (orNull(() => total(data)) || Number.NaN) - counted;

  const [inputColumn = '', outputColumn = ''] = [mapping.input, mapping.output];
  const isCacheBeside =
    isKnownToLeaveCacheOut(inputColumn, names.cacheWritten) ||
    (!tokenWords(inputColumn).startsWith('prompt') && liesBeside(log, cache, input));
  const isReasoningBeside = isKnownToLeaveReasoningOut(outputColumn) || liesBeside(log, reasoning, output);
  const usual = [...others, ...(isCacheBeside ? cache : []), ...(isReasoningBeside ? reasoning : [])];
  const choices = [usual, cache, reasoning, [...cache, ...reasoning], ...cache.map((bucket) => [bucket])];
  // Some gateways leave the cache out of their total, which then proves nothing.
  const balanced = log.sample.filter(
    (data) => orNull(() => gapOf(data, (input(data) ?? 0) + (output(data) ?? 0))) === 0,
  );
  const isTotalWhole = !liesBeside({ ...log, sample: balanced }, cache, input);

  const added = { input: new Set<string>(), output: new Set<string>() };
  return {
    /** The columns that were found to lie beside the input or the output, and were added to it. */
    added,
    read(data: Data) {
      const tokens: Tokens = { input: input(data), output: output(data), cached: cached(data), isShortOfTotal: false };
      const gap = gapOf(data, (tokens.input ?? 0) + (tokens.output ?? 0));
      const shown =
        gap > 0 ? choices.find((each) => sumOf(each, data) === gap) : gap === 0 && isTotalWhole ? [] : undefined;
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
