import { expect, test } from 'vitest';
import { GPUS, MODELS } from '@/lib/catalog/catalog';
import { gpuCountOf, gpuIdOf, modelIdOf, precisionOf } from '@/lib/import/names';

test('finds every model of the catalogue by its checkpoint, and every GPU by its name', () => {
  for (const { id, huggingFaceId } of MODELS) expect(modelIdOf(huggingFaceId)).toBe(id);
  for (const { id, name } of GPUS) expect(gpuIdOf(`NVIDIA ${name}`)).toBe(id);
});

test.each(['deepseek-ai/DeepSeek-R1-Distill-Llama-8B', 'deepseek-ai/DeepSeek-V3.1', 'Qwen/Qwen3-0.6B'])(
  'does not take %s for a relative',
  (name) => expect(modelIdOf(name)).toBeNull(),
);

test.each(['H100', 'A100 80GB', 'NVIDIA A10G', 'NVIDIA L40', 'GH200', 'H200 NVL'])('asks about the GPU %s', (name) =>
  expect(gpuIdOf(name)).toBeNull(),
);

test('reads a count of GPUs, and not a model number', () => {
  expect(['4xNVIDIA_L40S', 'H200 x 8', 'H200x2', 'RTX 4090', 'MI300X'].map(gpuCountOf)).toEqual([4, 8, 2, null, null]);
});

test('reads the precision of the weights', () => {
  expect(['m-FP8-KV', 'm-NVFP4', 'm-AWQ', 'm-Instruct'].map(precisionOf)).toEqual(['fp8', 'fp4', 'int4', null]);
});
