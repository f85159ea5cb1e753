import { wordsOf } from '../../text';

const RATE = 'throughput|tput|[ot]?tps|(toks?|tokens?|t) (per )?(s|sec|second)';
const TTFT = 'ttft|time to first token';
const TPOT = 'tpot|time per output token';
const MEDIAN = 'p ?50|median';
const STATISTIC = 'p ?\\d+|\\d\\d(th)?|min|max|peak|std|stddev|slo|sla|target|limit';
const LOAD = 'concurrency|conc|concurrent|users|clients|streams|parallel|in ?flight|c|batch size|batch|bs';
const OTHER_SCALE = 'tpm|minute|hour|k|x?1?000s?|thousands?|millions?';
/** A rate of something else, for part of the server or the run, or in another unit. */
const OTHER_RATE = `${STATISTIC}|time|input|^in|prompt|prefill|reqs?|requests?|rps|gpu|chars?|words?|bytes?|${OTHER_SCALE}|per(?! (s|sec|second)\\b)`;
const SHARE = '( requests)?( (rate|ratio|percent|pct))+';

const is = (name: string) => new RegExp(`^(${name})$`);
const has = (...names: string[]) => new RegExp(`^${names.map((name) => `(?=.*\\b(${name})\\b)`).join('')}`);
const plain = (name: string, not = STATISTIC) => new RegExp(`^(?!.*\\b(${not})\\b).*\\b(${name})\\b`);
const count = (name: string) =>
  is(`((total|max|num|n|number of) )?(requests? )?(${name})( (requests?|users|count|level))?`);
const length = (side: string) =>
  is(`((mean|avg|average|random) )?(${side})( (tokens?|toks?|len|length))*( per request)?`);
const time = (name: string) => is(`(${name})( (mean|avg))?( (s|sec|seconds|ms))?`);

/** What a column can hold, with the usual titles for it. A title takes the first role that fits. */
const ROLES = {
  ignored: ['Not used'],
  concurrency: ['Concurrency', count(LOAD)],
  requestsPerS: [
    'Requests per second',
    is(
      '(reqs?|requests?) (throughput|tput)( rps| req per s)?|(throughput )?(rps|qps|(reqs?|requests?) per (s|sec|second))',
    ),
  ],
  userTokPerS: ['Tok/s per user', has(RATE, 'user|stream|per (req|request)')],
  totalTokPerS: ['Input plus output tok/s', has(RATE, '(total|combined)(?! (output|generation))|in(put)? out(put)?')],
  outputTokPerS: ['Output tok/s of the server', plain(`${RATE}|^agg(regate)?$`, OTHER_RATE)],
  inputTokens: ['Input tokens per request', length('input|in|prompt|isl')],
  outputTokens: ['Output tokens per request', length('output|out|completion|generated|gen|osl')],
  allInputTokens: ['Input tokens of the run', is('total (input|prompt)( tokens)?')],
  allOutputTokens: ['Output tokens of the run', is('total (output|generated|completion)( tokens)?')],
  ttftP50Ms: ['p50 TTFT', has(TTFT, MEDIAN)],
  ttftP90Ms: ['p90 TTFT', has(TTFT, 'p ?90')],
  ttftP95Ms: ['p95 TTFT', has(TTFT, 'p ?95')],
  ttftP99Ms: ['p99 TTFT', has(TTFT, 'p ?99(?! 9)')],
  ttftMeanMs: ['Mean TTFT', plain(TTFT)],
  tpotP50Ms: ['p50 TPOT', has(TPOT, MEDIAN)],
  tpotMeanMs: ['Mean TPOT or ITL', plain(`${TPOT}|itl`)],
  latencyMs: ['End-to-end latency', time('((mean|avg|average|median) )?((e2e|request) )?(latency|e2el?)')],
  durationMs: [
    'Duration of the run',
    time('((benchmark|test|total) )?(duration|(elapsed|wall)( time)?)|time taken for tests'),
  ],
  requested: ['Requests sent', count('requests|reqs?|prompts|sent')],
  completed: ['Requests completed', count('completed|finished|received|successful|succeed(ed)?|success|ok')],
  failed: ['Requests failed', count('fail(ed|ures)?|err(ors?)?')],
  completedShare: ['Success rate', is(`success${SHARE}`)],
  failedShare: ['Error rate', is(`(errors?|fail(ed|ures?)?)${SHARE}`)],
  tensorParallel: ['Tensor-parallel size', is('(tp|tensor parallel)( size)?')],
  gpus: ['GPU count', is('gpus|gpu count|num gpus')],
  gpu: ['GPU', is('gpu( type)?|hardware')],
  engine: ['Engine', is('engine|framework|server')],
  model: ['Model', is('model( (name|id))?')],
  precision: ['Precision', is('precision|quantization')],
} satisfies Record<string, [name: string, title?: RegExp]>;

export type Role = keyof typeof ROLES;

export const ROLE_CHOICES = Object.entries(ROLES).map(([id, [name, title]]) => ({ id: id as Role, name, title }));

/** What the user says that columns hold, by their titles. */
export type AskedRoles = Readonly<Record<string, Role>>;

export const isSameTitle = (a: string, b: string): boolean => a.trim().toLowerCase() === b.trim().toLowerCase();

export const askedRole = (title: string, asked: AskedRoles = {}): Role | undefined =>
  Object.entries(asked).find(([name]) => isSameTitle(name, title))?.[1];

export function roleOfTitle(title: string): Role {
  const words = wordsOf(title.includes('%') ? `${title} percent` : title);
  return ROLE_CHOICES.find((role) => role.title?.test(words))?.id ?? 'ignored';
}

const ANY_RATE = has(`${RATE}|^agg(regate)?$`);

export function isTableHeader(titles: string[], asked?: AskedRoles): boolean {
  const roles = titles.map((title) => askedRole(title, asked) ?? roleOfTitle(title));
  const hasRate = roles.some((role) => role.endsWith('PerS')) || titles.some((title) => ANY_RATE.test(wordsOf(title)));
  return hasRate && roles.includes('concurrency');
}
