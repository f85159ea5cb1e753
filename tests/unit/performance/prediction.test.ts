import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { reportEstimate } from '@/lib/api/estimate-report';
import { GPUS, MODELS } from '@/lib/catalog/catalog';
import { BYTES_PER_VALUE, PRECISIONS } from '@/lib/catalog/precision';
import { estimateAtLoad } from '@/lib/performance/estimate';
import { isTrusted } from '@/lib/performance/published';
import { throughputRange, widened } from '@/lib/performance/ranges';
import { serverOfRun } from '@/lib/performance/server';
import { isScalable } from '@/lib/performance/serving-curve';
import { allCurves, curvesOfModel } from '@/server/benchmarks';
import { planOf } from '../../support/plans';
import { publishedFor, runOf, served, setupOf, shape } from './support';

const scalable = allCurves().filter((curve) => isTrusted(curve) && isScalable(curve));
const asAsked = (curve) => ({ ...serverOfRun(curve), kvPrecision: null });

it('adds the gaps of a range in quadrature', () => {
  const { low, high } = throughputRange(
    { shape: 2, load: 1 },
    { shape: [-0.15, 0.03], load: [-0.4, 0.08], 'model-on-gpu': [-1, 1] },
  );
  expect(low).toBeCloseTo(Math.exp(-0.5));
  expect(high).toBeCloseTo(Math.exp(0.1));
});

it('never gives a GPU where the model was run a wider range than one where it was not', () => {
  const unrun = throughputRange({ 'model-on-gpu': 1 });
  for (const range of [
    throughputRange({ 'gpu-count': 1, rerun: 1 }),
    widened(throughputRange({ shape: 3, rerun: 1 }), { engine: 1 }),
  ]) {
    expect(range.low).toBeGreaterThanOrEqual(unrun.low);
    expect(range.high).toBeLessThanOrEqual(unrun.high);
  }
});

it('corrects an estimate at one load by an all-at-once run, and trusts one on default settings less', () => {
  const query = { server: setupOf('qwen3-14b', 'h200'), workload: shape(1000, 200), concurrency: 64 };
  const tokPerSWith = (curves) => reportEstimate(query, curves).outputTokPerS;
  const alone = tokPerSWith([]);
  const burst = { ...runOf(query.server, query.workload, [[64, alone / 2]]), allAtOnceRequests: 500 };
  const [tuned, untuned] = ['tuned', 'defaults'].map((tuning) => tokPerSWith([{ ...burst, tuning }]));
  expect(tuned).toBeGreaterThan(alone / 2);
  expect(untuned).toBeGreaterThan(tuned);
  expect(alone).toBeGreaterThan(untuned);
});

it('is continuous at every measured shape: one token more moves no point by 1%, nor opens a range of 3%', () => {
  for (const curve of scalable) {
    const server = asAsked(curve);
    const { inputTokens, outputTokens } = curve;
    const measured = served(server, shape(inputTokens, outputTokens));
    const moved = served(server, shape(inputTokens + 1, outputTokens));
    const where = `${curve.source} ${curve.model} ${curve.gpu} x${curve.gpus} ${curve.engine} ${inputTokens}/${outputTokens}`;
    expect(moved.evidence, where).toBe('scaled');
    expect(moved.points.at(-1).concurrency, where).toBe(measured.points.at(-1).concurrency);
    for (const { concurrency, outputTokPerS } of measured.points) {
      const point = moved.points.find((other) => other.concurrency === concurrency);
      expect(Math.abs(point?.outputTokPerS / outputTokPerS - 1), where).toBeLessThan(0.01);
    }
    expect(moved.throughputRange.low, where).toBeGreaterThan(0.97);
  }
});

it('is as continuous at one load, whichever run covers it, and past the ends of all', () => {
  for (const curve of scalable) {
    const server = asAsked(curve);
    for (const concurrency of [1, 4, 48, 128, 512]) {
      const [at, past] = [0, 1].map((more) => {
        const workload = shape(curve.inputTokens + more, curve.outputTokens);
        return estimateAtLoad({ server, workload, concurrency }, publishedFor(server)).point.outputTokPerS;
      });
      expect(Math.abs(past / at - 1), `${curve.model} ${curve.gpu} at ${concurrency}`).toBeLessThan(0.01);
    }
  }
});

it('widens the range of a published curve for a new run, and not that of the user', () => {
  const server = setupOf('llama-3.3-70b', 'h200', { precision: 'fp8' });
  const published = served(server, shape(922, 922)).basis;
  const own = { ...published, source: 'own', origin: 'typed' };
  const lowWith = (curve) => served(server, shape(3000, 300), [curve]).throughputRange.low;
  expect(lowWith(published)).toBeLessThan(lowWith(own));
  expect(lowWith(own)).toBeLessThan(1);
});

it('warns past the longest prompt measured for that kind of model', () => {
  const codesAt = (tokens) =>
    served(setupOf('gpt-oss-20b', 'h200'), shape(tokens, 100)).warnings.map(({ code }) => code);
  expect(codesAt(7373)).toEqual([]);
  expect(codesAt(7374)).toEqual(['beyond-measured-prompts']);
});

describe('shared prefixes', () => {
  // RunInfra states neither the GPU, the precision nor the reply length, so the result must hold for any of them.
  it.each([
    ['h100-sxm', 'bf16', 64],
    ['h100-sxm', 'fp8', 256],
    ['h200', 'bf16', 128],
  ])('gives the middle hit rate from the outer two, on %s in %s with %i out', (gpu, precision, out) => {
    const server = setupOf('llama-3.1-8b', gpu, { precision });
    const runs = [runOf(server, shape(2048, out, 0), [[32, 999]]), runOf(server, shape(2048, out, 0.9), [[32, 2855]])];
    const [point] = served(server, shape(2048, out, 0.5), runs).points;
    expect(Math.abs(point.outputTokPerS / 1559 - 1)).toBeLessThan(0.05);
  });

  it('gives SGLang no bonus: the same run gains about the same on either engine', () => {
    const gainOn = (engine) => {
      const server = setupOf('qwen3-14b', 'h100-sxm', { engine });
      return (
        served(server, shape(4000, 200, 0.8), [runOf(server, shape(4000, 200), [[16, 400]])]).points[0].outputTokPerS /
        400
      );
    };
    expect(gainOn('vllm')).toBeGreaterThan(1.5);
    expect(Math.abs(gainOn('sglang') / gainOn('vllm') - 1)).toBeLessThan(0.05);
  });
});

describe('for any set-up and workload', () => {
  const anySetup = fc.oneof(
    fc.constantFrom(...scalable).map(asAsked),
    fc
      .tuple(
        fc.constantFrom(...MODELS),
        fc.constantFrom(...GPUS),
        fc.record({
          gpus: fc.constantFrom(1, 2, 4, 8, 16),
          engine: fc.constantFrom('vllm', 'sglang', 'trtllm'),
          precision: fc.constantFrom(...PRECISIONS),
        }),
      )
      .map(([model, gpu, rest]) => setupOf(model.id, gpu.id, rest)),
  );
  const doublings = (max) =>
    fc.integer({ min: 0, max: max * 100 }).map((hundredths) => Math.round(2 ** (hundredths / 100)));
  const share = fc.integer({ min: 0, max: 95 }).map((percent) => percent / 100);
  const anyQuery = fc.record({
    server: anySetup,
    workload: fc.tuple(doublings(15), doublings(13), fc.oneof(fc.constant(0), share)).map((sizes) => shape(...sizes)),
    concurrency: doublings(10),
  });
  const RUNS = { numRuns: 3000 };
  const ROUNDING = 1 + 1e-9;
  /** 0 where it cannot run. */
  const tokPerS = (query, changes, curves) =>
    estimateAtLoad({ ...query, workload: { ...query.workload, ...changes } }, curves).point?.outputTokPerS ?? 0;

  it('stays under the hardware limit, at the top of its range too', () => {
    const holds = (query) => {
      const { model, gpu, gpusPerReplica, precision } = query.server;
      const limit =
        (ROUNDING * gpusPerReplica * gpu.bandwidthGbPerS) / (model.activeParamsB * BYTES_PER_VALUE[precision]);
      const report = reportEstimate(query, curvesOfModel(model.id));
      if (report.evidence !== 'unavailable') {
        expect(report.outputTokPerSLow).toBeGreaterThan(0);
        expect(report.outputTokPerSLow).toBeLessThan(report.outputTokPerS);
        expect(report.outputTokPerSHigh).toBeGreaterThanOrEqual(report.outputTokPerS);
        expect(report.outputTokPerSHigh / query.concurrency).toBeLessThanOrEqual(limit);
      }
      const { points = [], throughputRange: range } = served(query.server, query.workload);
      for (const point of points) {
        expect((point.outputTokPerS / point.concurrency) * (range?.high ?? 1)).toBeLessThanOrEqual(limit);
      }
    };
    fc.assert(fc.property(anyQuery, holds), RUNS);
  });

  /** Some runs are faster on their longer prompts. No line through both can be monotonic, and a measurement wins. */
  function runsAgree(query, curves) {
    const prompts = curves.map((curve) => curve.inputTokens).sort((a, b) => a - b);
    const speeds = prompts.map((inputTokens) => tokPerS(query, { inputTokens, sharedPrefixShare: 0 }, curves));
    return speeds.every((speed, index) => index === 0 || speed <= speeds[index - 1]);
  }

  describe.each([
    ['an estimate', () => []],
    ['one scaled curve', (server) => publishedFor(server).filter(isScalable).slice(0, 1)],
    ['several curves that agree', (server) => publishedFor(server).filter(isScalable)],
  ])('from %s', (_, curvesOf) => {
    it('is never faster with longer prompts', () => {
      const holds = (query, extra) => {
        const curves = curvesOf(query.server);
        fc.pre(runsAgree(query, curves));
        const longer = tokPerS(query, { inputTokens: query.workload.inputTokens + extra }, curves);
        expect(longer).toBeLessThanOrEqual(tokPerS(query, {}, curves) * ROUNDING);
      };
      fc.assert(fc.property(anyQuery, doublings(14), holds), RUNS);
    });

    it('is never slower with more cache hits', () => {
      const holds = (query, a, b) => {
        const curves = curvesOf(query.server);
        fc.pre(runsAgree(query, curves));
        const at = (sharedPrefixShare) => tokPerS(query, { sharedPrefixShare }, curves);
        expect(at(Math.min(a, b))).toBeLessThanOrEqual(at(Math.max(a, b)) * ROUNDING);
      };
      fc.assert(fc.property(anyQuery, share, share, holds), RUNS);
    });
  });
});

describe('a plan', () => {
  it.each(MODELS.map(({ id }) => id))('prices %s or gives a reason, on every GPU', (model) => {
    const { options, unpriced, ruledOut } = planOf({ model });
    const answered = new Set([...options, ...unpriced, ...ruledOut].map(({ server }) => server.gpu));
    expect(answered).toEqual(new Set(GPUS));
    for (const { bill } of options) expect(bill.totalUsd).toBeGreaterThan(0);
    for (const { reason } of ruledOut) expect(reason).toMatch(/^(?!.*(NaN|undefined|Infinity)).{20,}\.$/);
  });

  // The central figure, within the measured loads: the planned one also rises as a measured shape comes near and the range narrows.
  const secondsPerOutputToken = (model, traffic) =>
    new Map(
      planOf({ model, traffic })
        .options.filter(({ extendedFrom }) => !extendedFrom)
        .map(({ key, point }) => [key, 1 / point.outputTokPerS]),
    );
  // Two models whose runs agree with each other, and two that are only estimated.
  const anyModel = fc.constantFrom('llama-3.3-70b', 'qwen3-32b', 'qwen3.5-27b', 'gpt-oss-20b');
  const anyPrompt = fc.integer({ min: 100, max: 12_000 });

  it('is never cheaper with longer prompts, nor more expensive with more cache hits', () => {
    const holds = (model, inputTokens, extra, percent) => {
      const base = secondsPerOutputToken(model, { inputTokens });
      const longer = secondsPerOutputToken(model, { inputTokens: inputTokens + extra });
      const cached = secondsPerOutputToken(model, { inputTokens, sharedPrefixShare: percent / 100 });
      for (const [key, seconds] of base) {
        expect(longer.get(key) ?? Infinity, `longer ${key}`).toBeGreaterThanOrEqual(seconds * (1 - 1e-9));
        expect(cached.get(key) ?? 0, `cached ${key}`).toBeLessThanOrEqual(seconds * (1 + 1e-9));
      }
    };
    fc.assert(fc.property(anyModel, anyPrompt, anyPrompt, fc.integer({ min: 1, max: 95 }), holds), { numRuns: 60 });
  });
});
