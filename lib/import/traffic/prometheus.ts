import { InputError } from '../../base/input-error';
import { ratio } from '../numbers';
import { quoted } from '../text';
import { summaryOf, type TrafficSummary } from './summary';

/** One `/metrics` text: each model's counters, summed over their other labels. */
export interface Scrape {
  models: Map<string, Map<string, number>>;
  processStartS: number | null;
}

const SAMPLE = /(?:^|[\s\]])(?:vllm|sglang|trtllm)[:_](\w+)(\{.*\})?[ \t]+([-+\d.e]+)(?:\s|$)/i;

export const isMetricsText = (head: string): boolean =>
  /^(\S+ ){0,5}\s?# (HELP|TYPE) \w|^ *(vllm|sglang|trtllm)[:_]\w+(\{| \d)/im.test(head.slice(0, 20_000));

/** Histograms of finished requests come first: the plain counters include requests that are still running. */
const SHAPE_COUNTERS = [
  ['request_generation_tokens_count', 'request_prompt_tokens_sum', 'request_generation_tokens_sum'],
  ['generation_tokens_histogram_count', 'prompt_tokens_histogram_sum', 'generation_tokens_histogram_sum'],
  ['num_requests_total', 'prompt_tokens_total', 'generation_tokens_total'],
  ['request_success_total', 'prompt_tokens_total', 'generation_tokens_total'],
  ['e2e_request_latency_seconds_count', 'prompt_tokens_total', 'generation_tokens_total'],
] as const;

/** Hits and their base. vLLM's look-ups come last: they count a waiting request again at each retry. */
const CACHE_COUNTERS = [
  ['prompt_tokens_cached_total', 'prompt_tokens_total'],
  ['cached_tokens_total', 'prompt_tokens_total'],
  ['prompt_cached_tokens_total', 'prompt_tokens_total'],
  ['prefix_cache_hits_total', 'prefix_cache_queries_total'],
  ['gpu_prefix_cache_hits_total', 'gpu_prefix_cache_queries_total'],
] as const;

const WANTED = new Set<string>([...SHAPE_COUNTERS.flat(), ...CACHE_COUNTERS.flat()]);
const MAX_SAMPLE_LENGTH = 4000;

export function readScrape(text: string): Scrape {
  const models: Scrape['models'] = new Map();
  const seen = new Set<string>();
  for (const [index, line] of text.split('\n').entries()) {
    const [, written = '', labels = '', figure] =
      (line.length < MAX_SAMPLE_LENGTH && !/^\s*#/.test(line) && SAMPLE.exec(line)) || [];
    const name = written.toLowerCase();
    if (!WANTED.has(name)) continue;
    const value = Number(figure);
    if (!(value >= 0 && value < 1e18))
      throw new InputError(`line ${index + 1}: ${quoted(figure ?? '')} is not a count`);
    if (seen.has(name + labels)) {
      throw new InputError(`line ${index + 1}: ${name} comes twice. Give each scrape as a file of its own`);
    }
    seen.add(name + labels);
    const model = /[{, ]model_name="([^"]*)"/i.exec(labels)?.[1] ?? '';
    const counters = models.get(model) ?? new Map<string, number>();
    models.set(model, counters.set(name, (counters.get(name) ?? 0) + value));
  }
  if (models.size === 0) {
    throw new InputError(
      'this /metrics text has no token counters of vLLM, SGLang or trtllm-serve. SGLang needs --enable-metrics',
    );
  }
  return { models, processStartS: Number(/^process_start_time_seconds (\S+)/m.exec(text)?.[1]) || null };
}

const shapeCountersOf = (counters: Map<string, number>) =>
  SHAPE_COUNTERS.find((names) => names.every((name) => counters.get(name)));

export const servedModels = ({ models }: Scrape): string[] =>
  [...models].flatMap(([model, counters]) => (shapeCountersOf(counters) ? [model] : []));

function onlyModel(scrape: Scrape): string {
  const [model, ...others] = servedModels(scrape);
  if (model === undefined) throw new InputError('the metrics count no finished request');
  if (others.length > 0)
    throw new InputError(`the metrics cover several models. Choose from ${[model, ...others].map(quoted).join(', ')}`);
  return model;
}

/** What was counted from one scrape to the next. */
function countedBetween(first: Scrape, second: Scrape, model: string): Map<string, number> {
  const restart = 'the server restarted between the two scrapes';
  if (first.processStartS !== second.processStartS && first.processStartS && second.processStartS)
    throw new InputError(restart);
  const before = first.models.get(model);
  const changes = [...(second.models.get(model) ?? [])].map(
    ([name, value]) => [name, value - (before?.get(name) ?? 0)] as const,
  );
  if (changes.every(([, change]) => change >= 0)) return new Map(changes);
  // Within one process counters only rise, so the scrapes came in the wrong order.
  if (first.processStartS && second.processStartS && changes.every(([, change]) => change <= 0)) {
    return new Map(changes.map(([name, change]) => [name, -change]));
  }
  throw new InputError(`a counter went down: ${restart}, or the later scrape was given first`);
}

export interface ScrapeOptions {
  /** The time between two scrapes, or the server's uptime at a single one. */
  seconds?: number;
  model?: string;
}

export function summariseScrapes([first, second]: [Scrape, Scrape?], options: ScrapeOptions = {}): TrafficSummary {
  const { seconds = null, model = onlyModel(second ?? first) } = options;
  const latest = (second ?? first).models;
  if (!latest.has(model))
    throw new InputError(
      `the metrics have no model ${quoted(model)}. Choose from ${[...latest.keys()].map(quoted).join(', ')}`,
    );
  const counters = second ? countedBetween(first, second, model) : (latest.get(model) ?? new Map<string, number>());
  const names = shapeCountersOf(counters);
  if (!names) throw new InputError(`no request finished ${second ? 'between the two scrapes' : 'before this scrape'}`);
  const [requests = 0, inputTokens = 0, outputTokens = 0] = names.map((name) => counters.get(name));
  const cache = CACHE_COUNTERS.find(([hits, base]) => counters.has(hits) && counters.get(base));
  const noRate = second
    ? 'Give the time between the two scrapes to get a rate.'
    : 'One scrape gives the shape of requests. A rate needs a second scrape, or the uptime.';
  const summary = summaryOf({ requests, inputTokens, outputTokens }, seconds);
  return {
    ...summary,
    sharedPrefixShare: cache ? ratio(counters.get(cache[0]) ?? null, counters.get(cache[1]) ?? null) : null,
    warnings: seconds ? [...summary.warnings, 'Metrics cover one server and show no peak.'] : [noRate],
  };
}
