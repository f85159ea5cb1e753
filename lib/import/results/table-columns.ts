import { wordsOf } from '../text';

const RATE = /throughput|\btput\b|\b[ot]?tps\b|\b(tok|toks|tokens?|t) (per )?(s|sec|second)\b/;
const OUTPUT = /\b(output|out|generated|generation|gen|decode|completion)\b/;
/** Rates that are not the server's output tokens a second. */
const OTHER_RATES = [
  /\b(total|combined|input|in(?! tok| tps)|prompt|prefill|reqs?|requests?|rps|qps|chars?|words?|bytes?)\b/,
  /\bper\b(?! (s|sec|second)\b)|\b(user|stream|gpu|minute|hour|tpm)\b/,
  /\b(peak|max|min|p\d+|std|stddev)\b/,
  /\b(k|thousands?|x? ?1 ?000s?|000s?|millions?)\b/,
];
const TTFT = /\bttft\b|time to first token|first token latency/;
const TPOT = /\btpot\b|time per output token/;
const OTHER_STATISTIC = /\b(p ?\d+|\d\d(th)?|min|max|std|stddev|slo|sla|target|limit)\b/;
const MEDIAN = /\b(p ?50|50th|median|med)\b/;

const isRate = (words: string) => RATE.test(words) && !TTFT.test(words) && !TPOT.test(words);
const isOtherRate = (words: string) => OTHER_RATES.some((pattern) => pattern.test(words));
const isLength = (words: string, side: string) =>
  new RegExp(
    `^((mean|avg|average|random) )?(${side})( (sequence|seq))?( (tokens?|toks?|len|length))*( (mean|avg))?$`,
  ).test(words);
const all =
  (...patterns: RegExp[]) =>
  (words: string) =>
    patterns.every((pattern) => pattern.test(words));

const COLUMNS = {
  concurrency: all(
    /^((max|maximum|num|number of) )?(request )?(concurrency|conc|concurrent|users|clients|streams|batch size)( (level|requests?|users|reqs?|count|n))*$/,
  ),
  outputTokPerS: (words: string) =>
    isRate(words) && OUTPUT.test(words) && !isOtherRate(words.replace(/^total output/, '')),
  unnamedTokPerS: (words: string) => isRate(words) && !isOtherRate(words),
  otherRate: isRate,
  inputTokens: (words: string) => isLength(words, 'input|in|prompt|isl'),
  outputTokens: (words: string) => isLength(words, 'output|out|completion|generated|osl'),
  shape: all(/^(isl|input|in)( per| x)? (osl|output|out)( (tokens|len|length))?$/),
  allInputTokens: all(/^total (input|prompt) tokens$/),
  allOutputTokens: all(/^total (output|generated|completion) tokens$/),
  ttftP50Ms: all(TTFT, MEDIAN),
  ttftP95Ms: all(TTFT, /\b(p ?95|95th)\b/),
  ttftP99Ms: all(TTFT, /\b(p ?99|99th)\b(?! 9)/),
  ttftMeanMs: (words: string) => TTFT.test(words) && !OTHER_STATISTIC.test(words),
  tpotP50Ms: all(TPOT, MEDIAN),
  requested: all(/^(((total|num|number of) )?requests( sent)?|(num|number of) prompts)$/),
  completed: all(/^((num|number of) )?(completed|successful|succeeded)( requests)?$/),
  failed: all(/^((num|number of) )?(failed|failures|errors|errored|error count)( requests)?$/),
  completedShare: all(/^(success|successful|completed)( requests)?( (rate|percent|pct))+$/),
  failedShare: all(/^(errors?|fail|failed|failures?)( requests)?( (rate|percent|pct))+$/),
  tensorParallel: all(/^(tp|tensor parallel(ism)?)( size)?$/),
  gpus: all(/^(gpus|gpu count|(num|number of) gpus)$/),
  prefillGpus: all(/^(num )?prefill gpus?$/),
  decodeGpus: all(/^(num )?decode gpus?$/),
  gpu: all(/^(gpu|gpu type|gpu name|hardware)$/),
  engine: all(/^(engine|framework|server)$/),
  model: all(/^model( (name|id))?$/),
  precision: all(/^(precision|quantization)$/),
};

export type Column = keyof typeof COLUMNS;
const COLUMN_NAMES = Object.keys(COLUMNS) as Column[];

/** What a header cell of a typed table holds: the first of the above that fits. */
export function columnOf(cell: string): Column | undefined {
  const words = wordsOf(cell.includes('%') ? `${cell} percent` : cell);
  return COLUMN_NAMES.find((name) => COLUMNS[name](words));
}

/** A table may also give the server's batch size, or the peak that the client saw. */
const LOADS_BEST_FIRST = [/\bmax(imum)? (request )?concurrency\b/, /\b(concurrency|conc)\b/, /^(?!.*batch size)/];

/** What each column holds, with the likeliest of several concurrencies alone kept. */
export function columnsOf(header: string[]): (Column | undefined)[] {
  const loads = header.filter((cell) => columnOf(cell) === 'concurrency');
  const [load] = [...LOADS_BEST_FIRST.flatMap((name) => loads.filter((cell) => name.test(wordsOf(cell)))), ...loads];
  return header.map((cell) => (loads.includes(cell) && cell !== load ? undefined : columnOf(cell)));
}
