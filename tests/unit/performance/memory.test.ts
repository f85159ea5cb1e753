import { describe, expect, it } from 'vitest';
import { BYTES_PER_GB, memoryFit } from '@/lib/performance/memory';
import { runOf, served, setupOf, shape } from './support';

const kvBytes = (setup, tokens) => memoryFit(setup, shape(tokens - 1, 1)).kvPerRequestGb * BYTES_PER_GB;

describe('the KV cache of a request of 10,000 tokens', () => {
  it.each([
    // Keys and values x KV heads x head size x layers x bytes x tokens.
    ['grouped heads', setupOf('llama-3.1-8b', 'h200'), 2 * 8 * 128 * 32 * 2 * 10_000],
    ['an FP8 cache', setupOf('llama-3.1-8b', 'h200', { kvPrecision: 'fp8' }), 2 * 8 * 128 * 32 * 10_000],
    [
      'FP8 weights, which bring an FP8 cache',
      setupOf('llama-3.1-8b', 'h200', { precision: 'fp8' }),
      2 * 8 * 128 * 32 * 10_000,
    ],
    [
      'FP8 weights without FP8 units',
      setupOf('llama-3.1-8b', 'a100-sxm-80', { precision: 'fp8' }),
      2 * 8 * 128 * 32 * 2 * 10_000,
    ],
    ['4 KV heads split over 4 GPUs', setupOf('qwen3-235b-a22b', 'h200', { gpus: 4 }), 2 * 4 * 128 * 94 * 2 * 10_000],
    ['4 KV heads repeated on 8 GPUs', setupOf('qwen3-235b-a22b', 'h200', { gpus: 8 }), 2 * 8 * 128 * 94 * 2 * 10_000],
    [
      'latent attention, held on each of 8 GPUs',
      setupOf('deepseek-r1', 'h200', { gpus: 8 }),
      (512 + 64) * 61 * 2 * 10_000 * 8,
    ],
    ['a sparse index beside it', setupOf('deepseek-v3.2', 'h200'), ((512 + 64) * 2 + 132) * 61 * 10_000],
    ['a window of 128 on half the layers', setupOf('gpt-oss-120b', 'h200'), 2 * 8 * 64 * 2 * (18 * 10_000 + 18 * 128)],
    // 48 linear layers each keep 48 heads of 128 x 128 values in 32 bits.
    ['linear layers', setupOf('qwen3.5-27b', 'h200'), 2 * 4 * 256 * 16 * 2 * 10_000 + 48 * 48 * 128 * 128 * 4],
  ])('with %s', (_, setup, bytes) => {
    expect(kvBytes(setup, 10_000)).toBe(bytes);
  });
});

it('counts every expert, not the active ones', () => {
  const fit = memoryFit(setupOf('qwen3-235b-a22b', 'h100-sxm'), shape(1000, 1000));
  expect(fit.weightsGb).toBeCloseTo((235.09e9 * 2) / 2 ** 30);
  expect(fit).toMatchObject({ fits: false, kvPoolGb: 0, maxConcurrentRequests: 0, leastGpus: 8 });
});

it('holds a shared prefix once', () => {
  const fit = memoryFit(setupOf('llama-3.1-8b', 'h100-sxm'), shape(8192, 2048, 0.75));
  // 128 KiB a token: 6,144 tokens are shared and 4,096 are not. 80 - 14.96 - 8.4 leaves 56.64 GB.
  expect(fit).toMatchObject({ sharedPrefixGb: 0.75, kvPerRequestGb: 0.5, maxConcurrentRequests: 111 });
});

// Llama 3.3 70B in FP8 weighs 70.55e9 bytes, and 2.1e9 more for 16-bit embeddings: 67.66 GB. A token takes 160 KiB.
// An H100 has 80 - 8.4 - 67.66 = 3.94 GB left, and an H200 141 - 13.28 - 67.66 = 60.06.
it.each([
  [15_000, 1, 25],
  [30_000, 0, 12],
])('fits prompts of %i tokens %i times on an H100 and %i times on an H200', (tokens, onH100, onH200) => {
  const fitOn = (gpu) => memoryFit(setupOf('llama-3.3-70b', gpu, { precision: 'fp8' }), shape(tokens, 500));
  expect(fitOn('h100-sxm').kvPoolGb).toBeCloseTo(3.94);
  expect(fitOn('h200').kvPoolGb).toBeCloseTo(60.06);
  expect([fitOn('h100-sxm'), fitOn('h200')].map((fit) => fit.maxConcurrentRequests)).toEqual([onH100, onH200]);
});

describe.each([
  ['does-not-fit', setupOf('llama-3.3-70b', 'h100-sxm'), shape(1000, 100), /131 GB of weights.*80 GB.*at least 2 GPUs/],
  ['context-too-long', setupOf('qwen3-8b', 'h200'), shape(40_900, 100), /41,000 tokens.*40,960/],
  [
    'precision-unsupported',
    setupOf('qwen3-8b', 'a100-sxm-80', { engine: 'trtllm', precision: 'fp8' }),
    shape(1000, 100),
    /FP8.*A100/,
  ],
  ['gpu-unsupported', setupOf('qwen3-8b', 'mi300x', { engine: 'trtllm' }), shape(1000, 100), /NVIDIA/],
  ['heads-do-not-split', setupOf('qwen2.5-7b', 'h200', { gpus: 8 }), shape(1000, 100), /28 attention heads.*8 GPUs/],
])('%s', (code, setup, workload, reason) => {
  it('rules out an estimate, with the reason', () => {
    expect(served(setup, workload, [])).toEqual({
      evidence: 'unavailable',
      code,
      reason: expect.stringMatching(reason),
    });
  });

  it('only warns about a measured run', () => {
    expect(served(setup, workload, [runOf(setup, workload, [[4, 40]])])).toMatchObject({
      evidence: 'measured',
      points: [{ concurrency: 4, outputTokPerS: 40 }],
      warnings: [{ code, message: expect.stringMatching(reason) }],
    });
  });
});
