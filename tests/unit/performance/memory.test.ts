import { describe, expect, it } from 'vitest';
import { memoryFit } from '@/lib/analysis/memory-fit';
import { loadedWeightBytes } from '@/lib/performance/footprint';
import { kvPoolTokens, memoryWarnings, offloadBytesOf, offloadTokens, requestsThatFit } from '@/lib/performance/memory';
import { BYTES_PER_GB, kvPoolBytes, memoryFractionOf } from '@/lib/performance/pool';
import { setupOf, shape } from './support';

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
    [
      'latent attention, dealt out over 4 of 8 GPUs',
      { ...setupOf('deepseek-r1', 'h200', { gpus: 8 }), contextRanks: 4 },
      (512 + 64) * 61 * 2 * 10_000 * 2,
    ],
    [
      'latent attention, on the 8 GPUs of each of two stages',
      { ...setupOf('deepseek-r1', 'h200', { gpus: 16 }), pipelineStages: 2 },
      (512 + 64) * 61 * 2 * 10_000 * 8,
    ],
    ['one more layer for a draft', { ...setupOf('deepseek-r1', 'h200'), draftTokens: 3 }, (512 + 64) * 62 * 2 * 10_000],
    [
      'one more linear state for each draft token',
      { ...setupOf('qwen3.5-27b', 'h200'), draftTokens: 3 },
      2 * 4 * 256 * 17 * 2 * 10_000 + 4 * 48 * 48 * 128 * 128 * 4,
    ],
    ['a sparse index beside it', setupOf('deepseek-v3.2', 'h200'), ((512 + 64) * 2 + 132) * 61 * 10_000],
    ['a window of 128 on half the layers', setupOf('gpt-oss-120b', 'h200'), 2 * 8 * 64 * 2 * (18 * 10_000 + 18 * 128)],
    // 48 linear layers each keep 48 heads of 128 x 128 values in 32 bits.
    ['linear layers', setupOf('qwen3.5-27b', 'h200'), 2 * 4 * 256 * 16 * 2 * 10_000 + 48 * 48 * 128 * 128 * 4],
  ])('with %s', (_, server, bytes) => {
    expect(kvBytes(server, 10_000)).toBeCloseTo(bytes, 0);
  });
});

it('counts every expert, not the active ones', () => {
  const fit = memoryFit(setupOf('qwen3-235b-a22b', 'h100-sxm'), shape(1000, 1000));
  expect(fit.weightsGb).toBeCloseTo((235.09e9 * 2) / 2 ** 30, 1);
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

it('warns of a tight fit, with the longest request that it holds', () => {
  const on = (gpus) => memoryWarnings(setupOf('llama-3.3-70b', 'rtx-4090', { gpus, precision: 'int4' }));
  expect(on(2)).toMatchObject([{ code: 'tight-fit', longestRequestTokens: expect.closeTo(15_500, -3) }]);
  expect(on(4)).toEqual([]);
});

describe('the weights of DeepSeek R1 in FP8', () => {
  // In GB of 10^9 bytes: 58 layers of 256 experts of 3 x 7,168 x 2,048, two 16-bit tables, and the other 15.26.
  const [experts, tables, others] = [653.91, 3.707, 15.26];
  const loaded = (changes) =>
    loadedWeightBytes({ ...setupOf('deepseek-r1', 'h200', { gpus: 8, precision: 'fp8' }), ...changes }) / 1e9;

  it('repeat only the projections into the latent cache under tensor parallelism', () => {
    const copied = (61 * 7168 * (1536 + 576)) / 1e9;
    expect(loaded({})).toBeCloseTo(experts + tables + others + 7 * copied, 1);
    expect(loaded({ gpusPerReplica: 16, pipelineStages: 2 })).toBe(loaded({}));
  });

  it('repeat all but the routed experts under DP attention', () => {
    expect(loaded({ gpusPerReplica: 16, attentionRanks: 16 })).toBeCloseTo(experts + 16 * (tables + others), 0);
  });

  it('gain a layer with the draft head', () => {
    expect(loaded({ draftTokens: 3 }) - loaded({})).toBeCloseTo(experts / 58 + others / 61, 1);
  });
});

it('needs a request to fit on one attention rank', () => {
  const server = { ...setupOf('deepseek-r1', 'h200', { gpus: 8, precision: 'fp8' }), attentionRanks: 8 };
  const onOneRank = kvPoolTokens(server, shape(900, 100)) / 8;
  const fitting = (share) => requestsThatFit(server, shape(share * onOneRank, 1));
  expect([fitting(0.4), fitting(0.6), fitting(1.1)]).toEqual([16, 8, 0]);
});

it('sizes a pipeline by its fullest stage', () => {
  // Qwen3-32B has 64 layers of 0.908 GB and tables of 1.449. A stage may have 22 layers and a table.
  // 92% of 32 GB, less 1 of runtime and 0.29 for sampling, leaves it 6.72 GB for 22 layers' share of the cache.
  const server = { ...setupOf('qwen3-32b', 'rtx-5090', { gpus: 3 }), pipelineStages: 3 };
  expect(kvPoolBytes(server) / BYTES_PER_GB).toBeCloseTo((6.72 * 64) / 22, 1);
});

describe('offload', () => {
  const request = shape(99_000, 1000);
  const r1 = (changes, engine = 'vllm') => ({
    ...setupOf('deepseek-r1', 'h200', { gpus: 8, precision: 'fp8', engine }),
    offloadBytes: 1e12,
    ...changes,
  });

  it("takes four fifths of what the workers leave of the usual memory, or of the user's", () => {
    expect(offloadBytesOf(r1(), null) / BYTES_PER_GB).toBeCloseTo(8 * (200 - 8) * 0.8);
    expect([108, 4].map((gb) => offloadBytesOf(r1(), gb) / BYTES_PER_GB)).toEqual([640, 0]);
  });

  it('holds a latent cache once for each GPU that repeats it', () => {
    expect(offloadTokens(r1(), request)).toBe(Math.floor(1e12 / (576 * 61 * 8)));
    expect(offloadTokens(r1({ attentionRanks: 8 }), request)).toBe(Math.floor(1e12 / (576 * 61)));
  });
});
