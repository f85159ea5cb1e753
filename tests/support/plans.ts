import { plan } from '@/lib/plan/plan';
import { parseScenario } from '@/lib/scenario/parse';
import { curvesOfModel } from '@/server/benchmarks';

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
  return plan(scenario, curvesOfModel(scenario.model));
}

/** The opening scenario, with its prices fixed so that a new price list cannot move a test. */
export const FIRST = { gpus: ['h100-sxm', 'h200'], prices: { gpuHourUsd: { 'h100-sxm': 4.37, h200: 5.4 } } };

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
