import { describe, expect, it } from 'vitest';
import { CALIBRATION } from '@/lib/performance/calibration';
import { timingOf } from '@/lib/performance/timing';
import { physicalCosts } from '@/lib/performance/unit-costs';
import { setupOf, shape } from './support';

const NOTHING = Object.fromEntries(Object.keys(CALIBRATION.coefficients).map((name) => [name, 0]));

/** With these terms alone. A factor of 1 is the data sheet's rate. */
const costsOf = (server, terms) => physicalCosts(server, { ...NOTHING, ...terms });
const expectNear = (value, expected) => expect(value / expected).toBeCloseTo(1, 3);

describe('Llama 3.1 8B on an H100, with 3,350 GB/s and 989 TFLOPS', () => {
  const on = (gpus, settings) => ({ ...setupOf('llama-3.1-8b', 'h100-sxm', { gpus }), ...settings });
  // All 8.03B parameters but the 0.525B of the input embedding, at 2 bytes.
  const WEIGHT_SECONDS = (2 * 7.505e9) / 3350e9;

  it('reads its weights once a step, and two GPUs read half each', () => {
    expectNear(costsOf(on(1), { weightReadFactor: 1 }).weights, WEIGHT_SECONDS);
    expectNear(costsOf(on(2), { weightReadFactor: 1 }).weights, WEIGHT_SECONDS / 2);
  });

  it('takes two operations a parameter for each token, drafted or not', () => {
    const tokenSeconds = (2 * 8.03e9) / 989e12;
    expectNear(costsOf(on(1), { computeFactor: 1 }).prefillToken, tokenSeconds);
    expectNear(costsOf(on(1, { draftTokens: 3 }), { computeFactor: 1 }).decodeRequest, 4 * tokenSeconds);
  });

  it('reads 128 kB of cache for each token of context', () => {
    const { context } = timingOf(costsOf(on(1), { kvReadFactor: 1 }), shape(900, 200));
    expectNear(context, (1000 * 32 * 2048 * 2) / 3350e9);
  });

  it('gains lanes from pipeline stages, but no speed for one request', () => {
    const staged = costsOf(on(3, { pipelineStages: 3 }), { weightReadFactor: 1 });
    expectNear(staged.weights, WEIGHT_SECONDS);
    expect(staged.lanes).toBe(1 + 0.5 + 0.5);
  });
});

describe('DeepSeek-V3.2 on H200s, with 4,800 GB/s and 1,979 TFLOPS in FP8', () => {
  const on = (gpus, settings) => ({ ...setupOf('deepseek-v3.2', 'h200', { gpus, precision: 'fp8' }), ...settings });
  const LONG = shape(100_000, 2);

  it('scores every pair of tokens in its index, on each GPU of a rank', () => {
    // 61 layers of 64 heads, 128 wide.
    const indexSeconds = ((100_000 ** 2 / 2) * 61 * 2 * 64 * 128) / 1979e12;
    const prefillOn = (server) => timingOf(costsOf(server, { indexFactor: 1 }), LONG).prefill;
    expectNear(prefillOn(on(8)), indexSeconds);
    expectNear(prefillOn(on(8, { attentionRanks: 8 })), indexSeconds / 8);
  });

  it('reads the whole index but only 2,048 latent entries, from each copy of the cache', () => {
    const oneCopySeconds = (61 * (100_000 * 132 + 2048 * 656)) / 4800e9;
    const contextOn = (server) => timingOf(costsOf(server, { kvReadFactor: 1 }), LONG).context;
    expectNear(contextOn(on(8)), oneCopySeconds);
    expectNear(contextOn(on(8, { attentionRanks: 8 })), oneCopySeconds / 8);
    expectNear(contextOn(on(8, { contextRanks: 8 })), oneCopySeconds / 8);
  });

  it('reads all but the experts on every attention rank', () => {
    const terms = { weightReadFactor: 1, expertReadFactor: 1 };
    const [sliced, ranked] = [on(8), on(8, { attentionRanks: 8 })].map((server) => costsOf(server, terms));
    expectNear(ranked.weights, 8 * sliced.weights);
    expectNear(ranked.experts, (58 * 11.274e9) / (8 * 4800e9));
  });

  it("sends half of a token's visits to its experts over the network on two machines, and none on one", () => {
    const networkOn = (gpus) => costsOf(on(gpus, { attentionRanks: gpus }), { networkFactor: 1 }).prefillToken;
    // 8 experts in each of 58 layers, 7,168 values of 1 byte out and 2 back, over 16 links of 50 GB/s.
    expectNear(networkOn(16), (8 * 58 * 7168 * 3) / 2 / (16 * 50e9));
    expect(networkOn(8)).toBe(0);
  });
});
