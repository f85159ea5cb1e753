import { expect, it } from 'vitest';
import { savingsOf } from '@/lib/analysis/savings';
import { median } from '@/lib/base/statistics';
import { parseScenario } from '@/lib/scenario/parse';
import { replayFleets } from '@/scripts/accuracy/replay';
import { planToday } from '@/server/plan-today';

it('plans about as many GPUs as served the published loads', () => {
  const ratios = replayFleets().map(({ ratio }) => ratio);
  const within = (factor) => ratios.filter((ratio) => ratio <= factor && ratio >= 1 / factor).length / ratios.length;
  expect(median(ratios)).toBeGreaterThanOrEqual(0.7);
  expect(median(ratios)).toBeLessThanOrEqual(1.4);
  expect(within(2)).toBeGreaterThanOrEqual(0.75);
  expect(within(3.5)).toBe(1);
});

const planned = (scenario) => planToday(parseScenario(scenario));
const ninetySessions = (model, more = {}) =>
  planned({ model, traffic: { sessions: { atPeak: 90 }, inputTokens: 120_000, outputTokens: 500 }, ...more });

// By its published runs, GLM-5.2 needs about 32 B300s for this load, which rent for $228,000.
it.each([
  'glm-5.1',
  'glm-5.2',
  'kimi-k2.5',
  'minimax-m2.5',
  'minimax-m3',
  'qwen3.5-397b-a17b',
  'qwen3-coder-480b-a35b',
  'deepseek-v4-pro',
])('prices 90 agent sessions of %s under $300,000', (model) =>
  expect(ninetySessions(model).verdict.option.bill.totalUsd).toBeLessThan(300_000),
);

it('stores a latent cache once, though nobody ran it so', () => {
  const { server } = ninetySessions('kimi-k2.5', { gpus: ['b300'] }).verdict.option;
  expect(server.attentionRanks * server.contextRanks).toBeGreaterThan(1);
});

it('saves GPUs by offload where histories outgrow them', () => {
  const [offloading, plain] = [true, false].map(
    (cpuOffload) => ninetySessions('minimax-m2.5', { gpus: ['h100-sxm'], allow: { cpuOffload } }).verdict.option,
  );
  expect(offloading.server.offloadBytes).toBeGreaterThan(0);
  expect(plain.bill.totalUsd).toBeGreaterThan(offloading.bill.totalUsd);
});

it('drafts for fast streams', () => {
  const { server } = planned({ model: 'qwen3.5-122b-a10b', gpus: ['h200'], target: { tokPerSPerUser: 120 } }).verdict
    .option;
  expect(server.draftTokens).toBeGreaterThan(0);
});

it('finds room for 64,000 tokens of DeepSeek-V4-Pro on the 8 H200s that ran it', () => {
  const traffic = { inputTokens: 64_000, outputTokens: 400 };
  const { options } = planned({
    model: 'deepseek-v4-pro',
    gpus: ['h200'],
    traffic,
    target: { ttftMs: null, tokPerSPerUser: null },
  });
  expect(options.map(({ server }) => server.gpusPerReplica)).toContain(8);
});

it('offers FP4 for a model that ships in INT4, where its GPUs have FP4 units', () => {
  const savings = savingsOf(planned({ model: 'kimi-k2.5', gpus: ['b200'], traffic: { outputTokensPerMonth: 1e11 } }));
  expect(savings.map(({ change }) => change.precision)).toContain('fp4');
});
