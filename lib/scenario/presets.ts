import { DEFAULT_SCENARIO, UNNAMED_FINE_TUNE } from './defaults';
import { withSection, withTraffic } from './edit';
import { withUse } from './restate';
import type { Scenario } from './schema';
import type { Use } from './uses';

export interface Preset {
  id: string;
  name: string;
  scenario: Scenario;
}

const CURRENT_MODEL: Scenario = { ...DEFAULT_SCENARIO, model: 'gpt-oss-120b' };

/** What the page opens with: a busy chat product, on every GPU that can win. */
export const FIRST_SCENARIO: Scenario = withUse(CURRENT_MODEL, 'chat', { unit: 'requestsPerDay', amount: 1_000_000 });

/** An article's table as printed: one source, one load, its own price, and no peak or target. */
function published(base: Partial<Scenario>, inputTokens: number, usdPerH100Hour: number): Scenario {
  const scenario: Scenario = {
    ...DEFAULT_SCENARIO,
    gpus: ['h100-sxm'],
    target: { ttftMs: null, ttftPercentile: 'typical', tokPerSPerUser: null },
    fleet: { ...DEFAULT_SCENARIO.fleet, headroom: 0 },
    prices: { ...DEFAULT_SCENARIO.prices, gpuHourUsd: { 'h100-sxm': usdPerH100Hour } },
    ...base,
  };
  return withTraffic(scenario, { inputTokens, outputTokens: 256, peakToMean: 1 });
}

/** The shapes and volumes are examples to edit, not measurements. */
function example(
  traffic: Partial<Scenario['traffic']>,
  operations: Partial<Scenario['operations']>,
  ttftMs = 1000,
): Scenario {
  const scenario = withSection(
    withTraffic(CURRENT_MODEL, { inputTokens: 1000, outputTokens: 300, ...traffic }),
    'operations',
    operations,
  );
  return withSection(scenario, 'target', { ttftMs });
}

const forPeople = (model: string, amount: number, use: Use): Scenario =>
  withUse({ ...DEFAULT_SCENARIO, model }, use, { unit: 'people', amount });

export const PRESETS: readonly Preset[] = [
  { id: 'developers', name: '300 developers', scenario: forPeople('minimax-m2.5', 300, 'coding-agent') },
  {
    id: 'sessions',
    name: 'Agent sessions',
    scenario: {
      ...example(
        {
          use: 'coding-agent',
          sessions: { atPeak: 200, secondsBetweenTurns: 5, historyShare: 0.97 },
          inputTokens: 100_000,
          outputTokens: 600,
        },
        {},
        5000,
      ),
      model: 'minimax-m2.5',
    },
  },
  {
    id: 'startup',
    name: 'A growing startup',
    scenario: {
      ...withSection(withUse(CURRENT_MODEL, 'chat', { unit: 'requestsPerDay', amount: 2_000_000 }), 'prices', {
        provider: 'aws',
      }),
      forecast: { months: 12, growthPerMonth: 0.15 },
    },
  },
  {
    id: 'batch',
    name: 'Five million documents by tomorrow',
    scenario: example({ batch: { requests: 5e6, deadlineHours: 24 }, inputTokens: 3000, outputTokens: 300 }, {}),
  },
  {
    id: 'budget',
    name: 'Which model can we afford?',
    scenario: {
      ...withSection(forPeople('gpt-oss-120b', 5000, 'chat'), 'target', { ttftMs: 2000 }),
      budgetUsdPerMonth: 10_000,
      compareWith: ['qwen3.5-35b-a3b', 'llama-3.3-70b', 'deepseek-v3.2'],
    },
  },
  {
    id: 'small-team',
    name: 'Weekly fine-tunes',
    scenario: {
      ...example({ outputTokensPerMonth: 1e9 }, { modelChangesPerMonth: 4, smallTeam: true }),
      fineTune: UNNAMED_FINE_TUNE,
    },
  },
  {
    id: 'rag',
    name: 'On-prem RAG',
    scenario: withSection(
      example(
        { use: 'rag', requestsPerDay: 20_000, inputTokens: 20_000, outputTokens: 500, sharedPrefixShare: 0.05 },
        { dataStaysOnSite: true },
        5000,
      ),
      'ownership',
      { isChosen: true },
    ),
  },
  {
    id: 'stable-volume',
    name: 'Stable at volume',
    scenario: example({ outputTokensPerMonth: 1e11 }, { modelChangesPerMonth: 0.25 }),
  },
  {
    id: 'chat',
    name: 'Chat',
    scenario: example(
      { use: 'chat', concurrentUsers: 100, inputTokens: 1000, outputTokens: 700, sharedPrefixShare: 0.2 },
      {},
    ),
  },
  {
    id: 'agent',
    name: 'Agent, shared prompt',
    scenario: example(
      { requestsPerDay: 200_000, inputTokens: 8000, outputTokens: 500, sharedPrefixShare: 0.85 },
      {},
      2000,
    ),
  },
  {
    id: 'published-70b',
    name: 'Published 70B comparison',
    scenario: published(
      {
        precision: 'fp8',
        engines: ['vllm', 'sglang', 'trtllm-compiled'],
        pin: { source: 'spheron-2026-03', concurrency: 50 },
      },
      512,
      5.01,
    ),
  },
  {
    id: 'sweep-8b',
    name: '8B sweep',
    scenario: published(
      {
        model: 'llama-3.1-8b',
        precision: 'bf16',
        engines: ['vllm', 'sglang', 'trtllm'],
        pin: { source: 'runinfra-2026-06', concurrency: 256 },
      },
      1024,
      3.95,
    ),
  },
];
