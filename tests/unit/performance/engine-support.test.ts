import { describe, expect, it } from 'vitest';
import { serverObstacle, supportWarnings, usesExpertParallel } from '@/lib/performance/support';
import { setupOf } from './support';

it.each([
  ['glm-5', 'a100-sxm-80', 'vllm', 'attention-unsupported'],
  ['deepseek-v3.2', 'l40s', 'sglang', 'attention-unsupported'],
  ['glm-5', 'h200', 'vllm', undefined],
  ['deepseek-r1', 'a100-sxm-80', 'vllm', undefined],
  ['qwen3-32b', 'mi300x', 'vllm', undefined],
])('%s in INT4 on the %s in %s: %s', (model, gpu, engine, code) => {
  expect(serverObstacle(setupOf(model, gpu, { engine, precision: 'int4', gpus: 8 }))?.code).toBe(code);
});

it('only warns where sparse attention has a fallback', () => {
  const plain = setupOf('qwen3-32b', 'a100-sxm-80', { precision: 'bf16' });
  const indexer = { kind: 'indexer', layers: 64, params: 0, cache: { elements: 128 } };
  const server = { ...plain, model: { ...plain.model, layerGroups: [...plain.model.layerGroups, indexer] } };
  expect(serverObstacle(server)).toBeNull();
  expect(supportWarnings(server).map(({ code }) => code)).toEqual(['sparse-fallback']);
});

const obstacleOf = (model, gpu, options, changes = {}) => {
  const obstacle = serverObstacle({ ...setupOf(model, gpu, { precision: 'fp8', gpus: 8, ...options }), ...changes });
  return obstacle?.technique ?? obstacle?.code;
};

it.each([
  ['deepseek-r1', 'h200', 'vllm', { attentionRanks: 8 }, undefined],
  ['deepseek-r1', 'h200', 'trtllm-compiled', { attentionRanks: 8 }, 'dp-attention'],
  ['qwen3-32b', 'h200', 'vllm', { attentionRanks: 8 }, 'dp-attention'],
  ['deepseek-r1', 'h200', 'vllm', { contextRanks: 8 }, undefined],
  ['deepseek-r1', 'h200', 'vllm', { contextRanks: 16 }, 'context-parallel'],
  ['deepseek-r1', 'h200', 'sglang', { contextRanks: 8 }, 'context-parallel'],
  ['deepseek-r1', 'mi300x', 'sglang', { contextRanks: 8 }, undefined],
  ['glm-5', 'h200', 'vllm', { contextRanks: 8 }, 'context-parallel'],
  ['glm-5', 'b200', 'vllm', { contextRanks: 8 }, undefined],
  // Four KV heads on eight GPUs leave two copies to deal out.
  ['qwen3-235b-a22b', 'h200', 'vllm', { contextRanks: 2 }, undefined],
  ['qwen3-235b-a22b', 'h200', 'vllm', { contextRanks: 4 }, 'context-parallel'],
  ['gpt-oss-120b', 'h200', 'vllm', { gpusPerReplica: 16, contextRanks: 2 }, 'context-parallel'],
  ['qwen3-32b', 'h200', 'vllm', { gpusPerReplica: 3, pipelineStages: 3 }, undefined],
  ['qwen3-32b', 'h200', 'vllm', { gpusPerReplica: 3 }, 'heads-do-not-split'],
  ['qwen3-32b', 'h200', 'vllm', { gpusPerReplica: 3, pipelineStages: 2 }, 'heads-do-not-split'],
  ['deepseek-r1', 'h200', 'sglang', { draftTokens: 3 }, undefined],
  ['deepseek-r1', 'h200', 'sglang', { draftTokens: 3, pipelineStages: 2 }, 'speculation'],
  ['qwen3-32b', 'h200', 'vllm', { draftTokens: 3 }, 'speculation'],
  ['qwen3.5-27b', 'h200', 'sglang', { offloadBytes: 1e12 }, undefined],
  ['qwen3.5-27b', 'h200', 'trtllm', { offloadBytes: 1e12 }, 'offload'],
])('%s on the %s in %s with %j: %s', (model, gpu, engine, changes, obstacle) => {
  expect(obstacleOf(model, gpu, { engine }, changes)).toBe(obstacle);
});

describe('FP8 in blocks of 128', () => {
  it("rules out 32 GPUs for DeepSeek's dense layers, of which each would hold 4.5 blocks", () => {
    const on = (gpus, engine, changes) => obstacleOf('deepseek-r1', 'h200', { gpus, engine }, changes);
    expect([on(16, 'vllm'), on(32, 'vllm')]).toEqual([undefined, 'blocks-do-not-split']);
    expect(on(32, 'vllm', { pipelineStages: 2 })).toBeUndefined();
    expect(on(32, 'vllm', { attentionRanks: 32 })).toBeUndefined();
    expect(on(32, 'sglang', { attentionRanks: 32 })).toBe('blocks-do-not-split');
  });

  it('keeps experts of 12 blocks whole on 8 GPUs, and slices them on 4', () => {
    const on = (gpus, precision) => usesExpertParallel(setupOf('qwen3-235b-a22b', 'h200', { gpus, precision }));
    expect([on(4, 'fp8'), on(8, 'fp8'), on(8, 'bf16')]).toEqual([false, true, false]);
    expect(obstacleOf('qwen3-235b-a22b', 'h200')).toBeUndefined();
  });

  it('needs the experts to divide over the GPUs that keep them whole', () => {
    expect(obstacleOf('deepseek-r1', 'h200', { gpus: 24 }, { attentionRanks: 24 })).toBe('experts-do-not-split');
  });
});
