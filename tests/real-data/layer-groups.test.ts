import { expect, it } from 'vitest';
import { MODELS, modelById } from '@/lib/catalog/catalog';
import { weightBytes } from '@/lib/performance/footprint';
import { kvBytes, kvLayoutOf } from '@/lib/performance/kv-layout';
import { BYTES_PER_GB, kvPoolBytes, memoryFractionOf } from '@/lib/performance/pool';
import { setupOf } from '../unit/performance/support';

it.each(MODELS.map(({ id }) => id))('the layers of %s weigh what the model does', (id) => {
  const model = modelById(id);
  expect(weightBytes(model, 'bf16').total / 2e9 / model.totalParamsB).toBeCloseTo(1, 2);
});

// Worked by hand from each model's config.
it.each([
  ['gemma-4-31b', 'bf16', 10 * 2 * 4 * 512 * 2, 819_200 * 1024],
  ['glm-5.2', 'fp8', 78 * 656 + 21 * 132, 0],
  // vLLM's published pools show 2.6 times these entries.
  ['deepseek-v4-pro', 'fp8', 2.6 * ((30 * 716) / 4 + (31 * 584) / 128), 2.6 * 61 * 584 * 128],
  ['nemotron-3-super-120b-a12b', 'bf16', 8 * 2 * 2 * 128 * 2, 40 * 8192 * 128 * 4],
  ['deepseek-v4.1-flash', 'fp8', (3 * 716) / 2 + 716, 40 * 584 * 128],
  ['glm-5.3-flash', 'bf16', 11 * 512 * 2 + (11 * 132) / 4, 34 * 64 * 128 * 128 * 4],
  ['kimi-k3', 'bf16', 24 * 576 * 2, 69 * 96 * 128 * 128 * 4],
  ['minimax-m3', 'bf16', 60 * 2 * 4 * 128 * 2 + 57 * 128 * 2, 0],
])('%s caches in %s %d bytes per token, and %d per request', (model, kvPrecision, perToken, perRequest) => {
  expect(kvBytes(kvLayoutOf(setupOf(model, 'h200', { kvPrecision })), 10_000)).toBeCloseTo(
    perToken * 10_000 + perRequest,
  );
});

it.each([
  ['vllm', 0],
  ['sglang', 1],
])('%s leaves %i GB for a vision encoder', (engine, gb) => {
  const server = setupOf('qwen3.6-27b', 'h200', { engine });
  const textOnly = { ...server, model: { ...server.model, hasVisionEncoder: false } };
  expect((kvPoolBytes(textOnly) - kvPoolBytes(server)) / BYTES_PER_GB).toBeCloseTo(gb);
});

it("raises SGLang's memory flag only for weights that leave too little room", () => {
  const on = (gpus) => setupOf('deepseek-r1', 'b200', { engine: 'sglang', precision: 'fp8', gpus });
  expect(memoryFractionOf(on(8))).toBeLessThan(0.86);
  expect(memoryFractionOf(on(4))).toBe(0.92);
  expect(kvPoolBytes(on(4))).toBeGreaterThan(0);
});
