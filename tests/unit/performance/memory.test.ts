import { describe, expect, it } from 'vitest';
import { kvPoolTokens, memoryFit, memoryFractionOf } from '@/lib/performance/memory';
import { BYTES_PER_GB, kvPoolBytes } from '@/lib/performance/pool';
import { runOf, served, setupOf, shape } from './support';

const kvBytes = (server, tokens) => memoryFit(server, shape(tokens - 1, 1)).kvPerRequestGb * BYTES_PER_GB;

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
    [
      'latent attention, held once with DP attention',
      { ...setupOf('deepseek-r1', 'h200', { gpus: 8 }), attentionRanks: 8 },
      (512 + 64) * 61 * 2 * 10_000,
    ],
    ['a sparse index beside it', setupOf('deepseek-v3.2', 'h200'), ((512 + 64) * 2 + 132) * 61 * 10_000],
    ['a window of 128 on half the layers', setupOf('gpt-oss-120b', 'h200'), 2 * 8 * 64 * 2 * (18 * 10_000 + 18 * 128)],
    // 48 linear layers each keep 48 heads of 128 x 128 values in 32 bits.
    ['linear layers', setupOf('qwen3.5-27b', 'h200'), 2 * 4 * 256 * 16 * 2 * 10_000 + 48 * 48 * 128 * 128 * 4],
  ])('with %s', (_, server, bytes) => {
    expect(kvBytes(server, 10_000)).toBe(bytes);
  });
});

it('counts every expert, not the active ones', () => {
  const fit = memoryFit(setupOf('qwen3-235b-a22b', 'h100-sxm'), shape(1000, 1000));
  expect(fit.weightsGb).toBeCloseTo((235.09e9 * 2) / 2 ** 30);
  expect(fit).toMatchObject({ fits: false, kvPoolGb: 0, maxConcurrentRequests: 0, leastGpus: 8 });
});

it('holds a shared prefix once', () => {
  const fit = memoryFit(setupOf('llama-3.1-8b', 'h100-sxm'), shape(8192, 2048, 0.75));
  // 128 KiB a token: 6,144 tokens are shared and 4,096 are not. 92% of 80, less 14.96 and 1.98, leaves 56.66 GB.
  expect(fit).toMatchObject({ sharedPrefixGb: 0.75, kvPerRequestGb: 0.5, maxConcurrentRequests: 111 });
});

// Llama 3.3 70B in FP8 weighs 70.55e9 bytes, and 2.1e9 more for 16-bit embeddings: 67.66 GB. A token takes 160 KiB.
// The reserve is 1 GB and 8 x 1,024 x 128,256 bytes, so 92% of an H100 leaves 3.96 GB, and of an H200 60.08.
it.each([
  [15_000, 1, 25],
  [30_000, 0, 12],
])('fits prompts of %i tokens %i times on an H100 and %i times on an H200', (tokens, onH100, onH200) => {
  const fitOn = (gpu) => memoryFit(setupOf('llama-3.3-70b', gpu, { precision: 'fp8' }), shape(tokens, 500));
  expect(fitOn('h100-sxm').kvPoolGb).toBeCloseTo(3.96);
  expect(fitOn('h200').kvPoolGb).toBeCloseTo(60.08);
  expect([fitOn('h100-sxm'), fitOn('h200')].map((fit) => fit.maxConcurrentRequests)).toEqual([onH100, onH200]);
});

describe("each engine's rule", () => {
  const poolGb = (server) => kvPoolBytes(server) / BYTES_PER_GB;
  const llama = (engine, changes = {}) => ({ ...setupOf('llama-3.1-8b', 'h100-sxm', { engine }), ...changes });
  // 14.957 GB of weights, 1 of runtime and 0.979 for sampling.
  it.each([
    ['vllm', 0.92, 0.92 * 80 - 14.957 - 1.979],
    // 512 + 1.5 x 8,192 + 128 + 2 x 256 + 464 MB are kept back.
    ['sglang', 0.83, 0.83 * 79 - 14.957],
    ['trtllm', 0.9, 0.9 * (80 - 14.957 - 1.979)],
  ])('%s takes %d by default', (engine, fraction, gb) => {
    expect(memoryFractionOf(llama(engine))).toBe(fraction);
    expect(poolGb(llama(engine))).toBeCloseTo(gb);
  });

  it('takes a fraction that is given, of the memory that the driver offers', () => {
    const server = llama('vllm', { memoryFraction: 0.5, gpu: { ...llama('vllm').gpu, visibleMemoryGb: 70 } });
    expect(poolGb(server)).toBeCloseTo(35 - 14.957 - 1.979);
    expect(kvPoolTokens(server, shape(900, 100))).toBe(Math.floor(kvPoolBytes(server) / 131_072));
  });

  it('keeps buffers for NVLink, and none for PCIe', () => {
    const reserveGb = (gpu, gpus) => memoryFit(setupOf('llama-3.1-8b', gpu, { gpus }), shape(1, 1)).reserveGb / gpus;
    expect(reserveGb('h100-sxm', 2) - reserveGb('h100-sxm', 1)).toBeCloseTo(2);
    expect(reserveGb('l40s', 2)).toBeCloseTo(reserveGb('l40s', 1));
  });

  it.each([
    ['0.8 of a token in windowed layers', 'gpt-oss-120b', 10_000, 2048 * 18 * 1.8 * 10_000],
    ['every token in windows that it does not know', 'gemma-3-27b', 10_000, 8192 * 62 * 10_000],
    ['three slots in the 47% that holds linear state', 'qwen3.5-27b', 1000, (3 * 48 * 48 * 128 * 128 * 4 * 1.9) / 0.9],
    ['a long request in the other 53%', 'qwen3.5-27b', 100_000, 65_536 * 100_000 * 1.9],
  ])('SGLang charges %s', (_, model, tokens, bytes) => {
    expect(kvBytes(setupOf(model, 'h200', { engine: 'sglang' }), tokens)).toBeCloseTo(bytes, 0);
  });
});

it('prices a tight fit, with a warning that names the context', () => {
  const on = (gpus) => served(setupOf('llama-3.3-70b', 'rtx-4090', { gpus, precision: 'int4' }), shape(1000, 200), []);
  expect(on(2)).toMatchObject({
    evidence: 'estimated',
    warnings: [{ code: 'tight-fit', message: expect.stringContaining('under 15,000 tokens') }],
  });
  expect(on(4).warnings).toEqual([]);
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
])('%s', (code, server, workload, reason) => {
  it('rules out an estimate, with the reason', () => {
    expect(served(server, workload, [])).toEqual({
      evidence: 'unavailable',
      code,
      reason: expect.stringMatching(reason),
    });
  });

  it('only warns about a measured run', () => {
    expect(served(server, workload, [runOf(server, workload, [[4, 40]])])).toMatchObject({
      evidence: 'measured',
      points: [{ concurrency: 4, outputTokPerS: 40 }],
      warnings: [{ code, message: expect.stringMatching(reason) }],
    });
  });
});
