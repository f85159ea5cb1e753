import { wordsOf } from '../../text';

/** What a column of a typed table can hold. */
export const ROLE_NAMES = {
  ignored: 'Not used',
  concurrency: 'Concurrency',
  outputTokPerS: 'Output tok/s of the server',
  totalTokPerS: 'Input plus output tok/s',
  userTokPerS: 'Tok/s per user',
  decodeTokPerS: 'Tok/s while decoding only',
  inputTokPerS: 'Input tok/s',
  otherRate: 'Another rate',
  requestsPerS: 'Requests per second',
  inputTokens: 'Input tokens per request',
  outputTokens: 'Output tokens per request',
  allInputTokens: 'Input tokens of the run',
  allOutputTokens: 'Output tokens of the run',
  ttftMeanMs: 'Mean TTFT',
  ttftP50Ms: 'p50 TTFT',
  ttftP90Ms: 'p90 TTFT',
  ttftP95Ms: 'p95 TTFT',
  ttftP99Ms: 'p99 TTFT',
  tpotMeanMs: 'Mean TPOT or ITL',
  tpotP50Ms: 'p50 TPOT',
  latencyMs: 'End-to-end latency',
  durationMs: 'Duration of the run',
  requested: 'Requests sent',
  completed: 'Requests completed',
  failed: 'Requests failed',
  completedShare: 'Success rate',
  failedShare: 'Error rate',
  tensorParallel: 'Tensor-parallel size',
  gpus: 'GPU count',
  prefillGpus: 'Prefill GPUs',
  decodeGpus: 'Decode GPUs',
  gpu: 'GPU',
  engine: 'Engine',
  model: 'Model',
  precision: 'Precision',
};

export type Role = keyof typeof ROLE_NAMES;

/** What the user says that columns hold, by their titles. */
export type AskedRoles = Readonly<Record<string, Role>>;

/** A table may have several of these. Of any other role, it has one. */
export const TOKEN_RATES: readonly Role[] = [
  'outputTokPerS',
  'totalTokPerS',
  'userTokPerS',
  'decodeTokPerS',
  'inputTokPerS',
  'otherRate',
];

const RATE = 'throughput|tput|[ot]?tps|(tok|toks|tokens?|t) (per )?(s|sec|second)';
const TTFT = 'ttft|time to first token|first token latency';
const TPOT = 'tpot|time per output token';
const MEAN = 'mean|avg|average';
const MEDIAN = 'p ?50|50th|median|med';
const OTHER_STATISTIC = 'p ?\\d+|\\d\\d(th)?|min|max|std|stddev|slo|sla|target|limit';
const NUMBER_OF = '((total|num|n|number of) )?';
const REQUESTS = '( (requests?|reqs?|count))?';
const TIME_UNIT = '( (in )?(s|secs?|seconds|ms))?';
const SHARE = '( requests)?( (rate|ratio|percent|pct))+';

const is = (name: string) => new RegExp(`^(${name})$`);
const has = (...names: string[]) => new RegExp(`^${names.map((name) => `(?=.*\\b(${name})\\b)`).join('')}`);
const plain = (name: string) => new RegExp(`^(?!.*\\b(${OTHER_STATISTIC})\\b).*\\b(${name})\\b`);
const load = (name: string) =>
  is(`((max|maximum|num|n|number of) )?(request )?(${name})( (level|requests?|users|streams|reqs?|count|n|c))*`);
const length = (side: string) =>
  is(`((${MEAN}|random) )?(${side})( (sequence|seq))?( (tokens?|toks?|len|length))*( (${MEAN}|per req(uest)?))?`);
const sumOf = (side: string) => is(`(total|sum( of)?) (${side})( (tokens|toks?))?|(${side}) tokens (total|sum)`);
const latency = (statistic: string) =>
  is(
    `((${statistic}) )?((e2e|end to end|request|total) )?(latency|lat|e2el?)${TIME_UNIT}( (${statistic}))?${TIME_UNIT}`,
  );

/**
 * The names that tools and people use. A title takes the first role that fits, and of two titles with one role, the
 * earlier name wins. A name is a first guess: for rates and token counts, the rows' arithmetic has the last word.
 */
const NAMES: [Role, RegExp][] = [
  ['concurrency', is('max(imum)? (request )?concurrency')],
  ['concurrency', load('concurrency|conc')],
  ['concurrency', load('concurrent|users|clients|streams|parallel|vus|in ?flight')],
  // A table may also give the server's own batch size.
  ['concurrency', is('cc?|ccu')],
  ['concurrency', load('batch size|batch|bs')],
  ['ttftP50Ms', has(TTFT, MEDIAN)],
  ['ttftP90Ms', has(TTFT, 'p ?90|90th')],
  ['ttftP95Ms', has(TTFT, 'p ?95|95th')],
  ['ttftP99Ms', has(TTFT, '(p ?99|99th)(?! 9)')],
  ['ttftMeanMs', plain(TTFT)],
  ['tpotP50Ms', has(TPOT, MEDIAN)],
  ['tpotMeanMs', plain(TPOT)],
  ['tpotMeanMs', plain('itl|inter token latency')],
  ['ignored', has(`${TTFT}|${TPOT}`)],
  ['requestsPerS', plain('(reqs?|requests?) (throughput|tput)(?! (tok|.*per min))')],
  ['requestsPerS', is(`((${MEAN}|achieved|throughput) )?(rps|qps|(reqs?|requests?) per (s|sec|second))`)],
  ['otherRate', has(RATE, 'peak|max|min|p\\d+|std|stddev|k|thousands?|x? ?1 ?000s?|000s?|millions?')],
  ['otherRate', has(RATE, 'chars?|words?|bytes?|gpu|minute|hour|tpm')],
  ['totalTokPerS', has(RATE, '(in|input) (and |plus )?(out|output)')],
  ['inputTokPerS', has(RATE, 'input|in(?! tok| tps)|prompt|prefill')],
  ['userTokPerS', has(RATE, 'user|stream|per (client|req|request|seq|session)')],
  ['otherRate', has(RATE, 'reqs?|requests?|rps|qps|per(?! (s|sec|second)\\b)')],
  ['totalTokPerS', has(RATE, '(total|combined)(?! (output|generation))')],
  ['outputTokPerS', has(`${RATE}|^agg(regate)?$`)],
  ['inputTokens', length('input|in|prompt|isl')],
  ['outputTokens', length('output|out|completion|generated|gen|osl')],
  ['allInputTokens', sumOf('input|prompt')],
  ['allOutputTokens', sumOf('output|generated|completion')],
  ['latencyMs', latency(MEAN)],
  ['latencyMs', latency(MEDIAN)],
  ['durationMs', is(`((benchmark|test|total|run) )?(duration|(elapsed|wall( clock)?)( time)?)${TIME_UNIT}`)],
  ['durationMs', is(`((total|run) time|time taken( for tests)?)${TIME_UNIT}|time s`)],
  ['requested', is(`${NUMBER_OF}(requests|reqs|prompts)( (sent|total))?|(n|num) req|request count|sent|attempted`)],
  [
    'completed',
    is(
      `${NUMBER_OF}(requests )?(completed?|finished|done|received|replies|responses|successful|succeed(ed)?|success(es)?|ok)${REQUESTS}`,
    ),
  ],
  ['failed', is(`${NUMBER_OF}(requests )?(fail(ed|s|ures)?|err(s|ors?|ored)?)${REQUESTS}`)],
  ['completedShare', is(`(success|successful|completed)${SHARE}`)],
  ['failedShare', is(`(errors?|fail|failed|failures?)${SHARE}`)],
  ['tensorParallel', is('(tp|tensor parallel(ism)?)( size)?')],
  ['gpus', is('gpus|gpu count|(num|number of) gpus')],
  ['prefillGpus', is('(num )?prefill gpus?')],
  ['decodeGpus', is('(num )?decode gpus?')],
  ['gpu', is('gpu|gpu type|gpu name|hardware')],
  ['engine', is('engine|framework|server')],
  ['model', is('model( (name|id))?')],
  ['precision', is('precision|quantization')],
];

/** The role that the user gave a title, or else the one that its name suggests. The lowest rank is the likeliest. */
export function guessRole(title: string, asked: AskedRoles = {}): { role: Role; rank: number; isAsked: boolean } {
  const words = wordsOf(title.includes('%') ? `${title} percent` : title);
  const said = Object.entries(asked).find(([name]) => isSameTitle(name, title))?.[1];
  const rank = said ? -1 : NAMES.findIndex(([, name]) => name.test(words));
  return { role: said ?? NAMES[rank]?.[0] ?? 'ignored', rank, isAsked: said !== undefined };
}

export const isSameTitle = (a: string, b: string): boolean => a.trim().toLowerCase() === b.trim().toLowerCase();

export function isTableHeader(titles: string[], asked?: AskedRoles): boolean {
  const roles = titles.map((title) => guessRole(title, asked).role);
  return roles.includes('concurrency') && roles.some((role) => TOKEN_RATES.includes(role) || role === 'requestsPerS');
}

/** How much of "the output of the whole server" a rate's title says: neither half, one or both. */
export function claimOf(title: string): { isOutput: boolean; isServer: boolean } {
  const words = wordsOf(title);
  return {
    isOutput: /\b(output|out|otps|generated|generation|gen|completion)\b/.test(words),
    isServer: /\b(agg|aggregated?|overall|system|server)\b|^total (output|generation)/.test(words),
  };
}
