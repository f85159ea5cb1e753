import { expect, it } from 'vitest';
import { serverObstacle, supportWarnings } from '@/lib/performance/support';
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
  const server = { ...plain, model: { ...plain.model, attentionKind: 'GQA+sparse-index' } };
  expect(serverObstacle(server)).toBeNull();
  expect(supportWarnings(server).map(({ code }) => code)).toEqual(['sparse-fallback']);
});
