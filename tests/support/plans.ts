import { dayAt } from '@/lib/base/day';
import { layoutOf } from '@/lib/performance/server';
import { plan } from '@/lib/plan/plan';
import { parseScenario } from '@/lib/scenario/parse';
import { planToday } from '@/server/plan-today';

const isSection = (value) => value?.constructor === Object;

/** Later scenarios win; sections merge one level deep. */
export function merged(...scenarios) {
  const result = {};
  for (const [key, value] of scenarios.flatMap(Object.entries)) {
    result[key] = isSection(value) ? { ...result[key], ...value } : value;
  }
  return result;
}

export function planOf(...scenarios) {
  const scenario = parseScenario(merged(...scenarios));
  return planToday(scenario);
}

/** On these runs, in place of the published ones. */
export const planOn = (runs, ...scenarios) => plan(parseScenario(merged(...scenarios)), runs, dayAt(Date.now()));

/** A plan's cheapest option with one engine, GPU count and layout. */
export const optionIn = ({ options }, engine, gpus = 1, layout = 'tensor-parallel') =>
  options.find(
    ({ server }) => server.engine.id === engine && server.gpusPerReplica === gpus && layoutOf(server) === layout,
  );

export { FIRST, MEASURED } from './measured';

export const volume = (outputTokensPerMonth) => ({ traffic: { outputTokensPerMonth } });

export const renting = (gpuHourUsd) => ({ gpus: Object.keys(gpuHourUsd), prices: { gpuHourUsd } });

export const billOf = (...scenarios) => planOf(...scenarios).verdict.option?.bill.totalUsd ?? Infinity;

/** Spheron's table: 1,850 against 2,100 tok/s on one H100 at $5.01. */
export const ARTICLE = {
  engines: ['vllm', 'trtllm-compiled'],
  gpus: ['h100-sxm'],
  pin: { source: 'spheron-2026-03', concurrency: 50 },
  traffic: { inputTokens: 512, outputTokens: 256, peakToMean: 1 },
  target: { ttftMs: null, tokPerSPerUser: null },
  fleet: { headroom: 0 },
  prices: { gpuHourUsd: { 'h100-sxm': 5.01 } },
  operations: {
    modelChangesPerMonth: 4,
    engines: { vllm: { hoursPerChange: 0 }, 'trtllm-compiled': { hoursPerChange: 2, upkeepHoursPerMonth: 0 } },
  },
};

/** A curve of the user's for the opening scenario, from `[concurrency, tok/s, TTFT ms?]` rows. */
export const ownCurve = (engine, rows, conditions = {}) => ({
  model: 'llama-3.3-70b',
  precision: 'fp8',
  engine,
  gpu: 'h200',
  inputTokens: 922,
  outputTokens: 922,
  points: rows.map(([concurrency, outputTokPerS, p50]) => ({
    concurrency,
    outputTokPerS,
    ...(p50 && { ttftMs: { p50 } }),
  })),
  ...conditions,
});

/** The same as a run of a source that ranks engines. */
export const publishedRun = (engine, rows, conditions = {}) =>
  ownCurve(engine, rows, {
    source: 'inferencemax-2025-10',
    origin: 'published',
    date: '2026-01-01',
    gpus: 1,
    ...conditions,
  });
