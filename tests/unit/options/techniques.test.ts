import { describe, expect, it } from 'vitest';
import { layoutOf } from '@/lib/performance/server';
import { billOf, optionIn, ownCurve, planOf, planOn, volume } from '../../support/plans';

describe('speculation', () => {
  const QWEN = { model: 'qwen3.5-27b', gpus: ['h200'], engines: ['vllm'], target: { tokPerSPerUser: 50 } };
  const OFF = { allow: { speculativeCurves: false } };
  const draftsIn = ({ options }) => Math.max(...options.map(({ server }) => server.draftTokens));

  it('is used unasked where a model has its own draft head, and lowers the bill', () => {
    expect(optionIn(planOf(QWEN), 'vllm').server.draftTokens).toBeGreaterThan(0);
    expect(billOf(QWEN, volume(1e11))).toBeLessThan(billOf(QWEN, volume(1e11), OFF));
  });

  it('is left out at loads where it does not help', () => {
    const flatOut = {
      target: { ttftMs: null, tokPerSPerUser: null },
      traffic: { inputTokens: 100, outputTokens: 100 },
    };
    expect(optionIn(planOf(QWEN, flatOut), 'vllm').server.draftTokens).toBe(0);
  });

  it('is off when turned off, even where published runs used it', () => {
    const r1 = { model: 'deepseek-r1', gpus: ['b200'], target: { tokPerSPerUser: 50 } };
    expect([draftsIn(planOf(r1)) > 0, draftsIn(planOf(r1, OFF))]).toEqual([true, 0]);
  });

  it("uses a third party's draft only when that is allowed", () => {
    const llama = { ...QWEN, model: 'llama-3.1-8b', target: { tokPerSPerUser: 150 } };
    expect(draftsIn(planOf(llama))).toBe(0);
    expect(draftsIn(planOf(llama, { allow: { thirdPartyDraft: true } }))).toBeGreaterThan(0);
  });

  it('saves more the more is accepted, and is dropped when nothing is', () => {
    const [none, low, high] = [0, 0.6, 0.9].map((acceptance) =>
      billOf(QWEN, volume(1e11), { speculation: { acceptance } }),
    );
    expect(none).toBe(billOf(QWEN, volume(1e11), OFF));
    expect(low).toBeLessThan(none);
    expect(high).toBeLessThan(low);
  });

  it("is not added to a server of the user's that ran without it", () => {
    const curves = [ownCurve('vllm', [[8, 480, 100]], { model: 'qwen3.5-27b', precision: 'bf16' })];
    expect(planOf(QWEN, { curves }).verdict.option).toMatchObject({ tier: 'own', server: { draftTokens: 0 } });
  });
});

describe('layouts', () => {
  const layoutsIn = ({ options }) => new Set(options.map(({ server }) => layoutOf(server)));

  it('store a latent cache once, which serves long prompts on fewer GPUs', () => {
    const long = { traffic: { inputTokens: 30_000, outputTokens: 8000 }, target: { ttftMs: null } };
    const result = planOn([], { model: 'deepseek-r1', gpus: ['h200'] }, long);
    const tokPerSWith = (layout) => optionIn(result, 'vllm', 8, layout).capacityTokPerS;
    expect(tokPerSWith('dp-attention')).toBeGreaterThan(tokPerSWith('tensor-parallel'));
    expect(tokPerSWith('context-parallel')).toBeGreaterThan(tokPerSWith('tensor-parallel'));
  });

  it('are plain for a dense model that fits one machine', () => {
    expect(layoutsIn(planOf({ gpus: ['h200'] }))).toEqual(new Set(['tensor-parallel']));
  });

  it('span two machines for DeepSeek R1 on H100s, and say what network that assumes', () => {
    const { options, verdict, scenario } = planOf({ model: 'deepseek-r1', gpus: ['h100-sxm'] });
    expect([scenario.precision, verdict.option.server.gpusPerReplica]).toEqual(['fp8', 16]);
    expect(verdict.option.warnings).toContainEqual({ code: 'multi-node' });
    expect(Math.min(...options.map(({ server }) => server.gpusPerReplica))).toBe(16);
  });

  it('put a model that needs three cards into three pipeline stages, for someone who has three', () => {
    const onCards = { model: 'qwen3-32b', precision: 'bf16', gpus: ['rtx-5090'], target: { tokPerSPerUser: 5 } };
    const result = planOf(onCards, { fleet: { existing: { gpu: 'rtx-5090', count: 3 } } });
    expect(optionIn(result, 'vllm', 2)).toBeUndefined();
    expect(optionIn(result, 'vllm', 3, 'pipeline-parallel').server.pipelineStages).toBe(3);
    expect(layoutsIn(planOf(onCards))).not.toContain('pipeline-parallel');
  });
});
