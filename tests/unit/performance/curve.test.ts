import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { reportEstimate } from '@/lib/api/estimate-report';
import { GPUS, MODELS, modelById } from '@/lib/catalog/catalog';
import { BYTES_PER_VALUE, PRECISIONS } from '@/lib/catalog/precision';
import { isAllAtOnce } from '@/lib/performance/choose-curve';
import { loadPointsOf } from '@/lib/performance/load-points';
import { RANGES, spreadOf } from '@/lib/performance/ranges';
import { serverOfRun } from '@/lib/performance/server';
import { workloadOfRun } from '@/lib/performance/types';
import { allCurves, curvesOfModel } from '@/server/benchmarks';
import { pointAt, publishedFor, runOf, served, setupOf, shape } from './support';

const sweeps = allCurves().filter(
  (run) => publishedFor({ model: modelById(run.model) }).includes(run) && !isAllAtOnce(run),
);
const asAsked = (run) => ({ ...serverOfRun(run), kvPrecision: null });
const nameOf = (run) =>
  [run.source, run.model, run.gpu, run.gpus, run.engine, run.inputTokens, run.outputTokens].join();
const gapBetween = (a, b) => Math.abs(a / b - 1);

describe('at a published shape', () => {
  it('returns each point of the nearest run as it is, with no range', () => {
    for (const run of sweeps) {
      const { evidence, basis, points } = served(asAsked(run), workloadOfRun(run));
      expect(evidence, nameOf(run)).toBe('measured');
      for (const { concurrency, outputTokPerS, ttftMs } of loadPointsOf(basis)) {
        const typicalMs = ttftMs.p50 ?? ttftMs.mean;
        expect(points, nameOf(run)).toContainEqual({
          concurrency,
          outputTokPerS: expect.closeTo(outputTokPerS, 4),
          ttftMs: typicalMs ? expect.closeTo(typicalMs, 4) : expect.any(Number),
          spread: 0,
        });
      }
    }
  });

  it('moves no load by 1% for a prompt 0.1% longer, nor opens a range of 3%', () => {
    for (const run of sweeps) {
      const workload = workloadOfRun(run);
      const longer = { ...workload, inputTokens: run.inputTokens * 1.001 };
      expect(served(asAsked(run), longer).evidence, nameOf(run)).toBe('scaled');
      for (const load of [1, 4, 48, 128, 512]) {
        const [at, past] = [workload, longer].map((each) => pointAt(asAsked(run), each, load));
        expect(gapBetween(past.outputTokPerS, at.outputTokPerS), `${nameOf(run)} at ${load}`).toBeLessThan(0.01);
        expect(past.spread - at.spread, `${nameOf(run)} at ${load}`).toBeLessThan(0.03);
      }
    }
  });

  it('moves by under 2% as the load passes either end of the run by 1%', () => {
    for (const run of sweeps) {
      const [server, workload] = [asAsked(run), workloadOfRun(run)];
      const points = loadPointsOf(served(server, workload).basis);
      for (const [{ concurrency, outputTokPerS }, factor] of [
        [points[0], 0.99],
        [points.at(-1), 1.01],
      ]) {
        const past = pointAt(server, workload, concurrency * factor);
        expect(gapBetween(past.outputTokPerS, outputTokPerS), nameOf(run)).toBeLessThan(0.02);
      }
    }
  });
});

describe('a range', () => {
  const ROUND = { ...RANGES, shape: 0.15, load: 0.4, rerun: 0.2, model: 1, speculation: 1.2 };
  const longContext = { gap: 'long-prompt', share: 0 };
  const near = { unmeasured: 'model', distance: 4, rerunShare: 0, novelties: [], longContext };

  it('adds its doubts in quadrature', () => {
    // Four doublings of shape are 0.15 × √4, and one of load is 0.4.
    expect(spreadOf(near, 1, ROUND)).toBeCloseTo(0.5);
    expect(spreadOf({ ...near, novelties: ['speculation'] }, 1, ROUND)).toBeCloseTo(1.3);
  });

  it('is never wider with a far run than without any', () => {
    expect(spreadOf({ ...near, distance: 100 }, 5, ROUND)).toBe(1);
  });

  it('is no wider for another GPU count or engine than for a GPU where the model was never run', () => {
    const spreadWithout = (unmeasured) => spreadOf({ ...near, unmeasured, distance: Infinity, rerunShare: 1 }, 0);
    expect(spreadWithout('gpu-count')).toBeLessThanOrEqual(spreadWithout('engine'));
    expect(spreadWithout('engine')).toBeLessThanOrEqual(spreadWithout('model-on-gpu'));
  });

  it("allows for a rerun of a published curve, and not of the user's own", () => {
    const server = setupOf('llama-3.3-70b', 'h200', { precision: 'fp8' });
    const published = served(server, shape(922, 922)).basis;
    const spreadWith = (run) => pointAt(server, shape(3000, 300), 16, [run]).spread;
    const own = spreadWith({ ...published, source: 'own', origin: 'typed' });
    expect(own).toBeGreaterThan(0);
    expect(spreadWith(published)).toBeGreaterThan(own);
  });

  it('is wider for a layout that no run backs', () => {
    const server = setupOf('qwen3-32b', 'h200', { gpus: 2 });
    const spreadOn = (each) => pointAt(each, shape(1000, 300), 8, []).spread;
    expect(spreadOn({ ...server, pipelineStages: 2 })).toBeGreaterThan(spreadOn(server));
  });
});

it('warns past the longest prompt measured for that kind of model', () => {
  const codesAt = (tokens) =>
    served(setupOf('gpt-oss-20b', 'h200'), shape(tokens, 100)).warnings.map(({ code }) => code);
  expect(codesAt(32_000)).toEqual([]);
  expect(codesAt(32_001)).toEqual(['beyond-measured-prompts']);
});

describe('shared prefixes', () => {
  // RunInfra states neither the GPU, the precision nor the reply length, so the result must hold for any of them.
  it.each([
    ['h100-sxm', 'bf16', 64],
    ['h100-sxm', 'fp8', 256],
    ['h200', 'bf16', 128],
  ])(
    'gives the middle hit rate to within a fifth from the outer two, on %s in %s with %i out',
    (gpu, precision, out) => {
      const server = setupOf('llama-3.1-8b', gpu, { precision });
      const runs = [
        runOf(server, shape(2048, out, 0), [[32, 999]]),
        runOf(server, shape(2048, out, 0.9), [[32, 2855]]),
      ];
      expect(gapBetween(pointAt(server, shape(2048, out, 0.5), 32, runs).outputTokPerS, 1559)).toBeLessThan(0.2);
    },
  );

  it('gives SGLang no bonus: the same run gains about the same on either engine', () => {
    const gainOn = (engine) => {
      const server = setupOf('qwen3-14b', 'h100-sxm', { engine });
      const runs = [runOf(server, shape(4000, 200), [[16, 400]])];
      return pointAt(server, shape(4000, 200, 0.8), 16, runs).outputTokPerS / 400;
    };
    expect(gainOn('vllm')).toBeGreaterThan(1.5);
    expect(gapBetween(gainOn('sglang'), gainOn('vllm'))).toBeLessThan(0.05);
  });
});

describe('for any server and workload', () => {
  const anyServer = fc.oneof(
    fc.constantFrom(...sweeps.filter((run) => !run.disaggregated)).map(asAsked),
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
    server: anyServer,
    workload: fc.tuple(doublings(15), doublings(13), fc.oneof(fc.constant(0), share)).map((sizes) => shape(...sizes)),
    concurrency: doublings(10),
  });
  const RUNS = { numRuns: 1000 };
  const ROUNDING = 1 + 1e-9;

  it('stays under the hardware limit without speculation, at the top of its range too', () => {
    const holds = (query) => {
      const { model, gpu, gpusPerReplica, precision, draftTokens } = query.server;
      const report = reportEstimate(query, curvesOfModel(model.id));
      if (draftTokens > 0 || report.evidence === 'unavailable') return;
      const limit =
        (ROUNDING * gpusPerReplica * gpu.bandwidthGbPerS) / (model.activeParamsB * BYTES_PER_VALUE[precision]);
      expect(report.outputTokPerSLow).toBeGreaterThan(0);
      expect(report.outputTokPerSLow).toBeLessThan(report.outputTokPerS);
      expect(report.outputTokPerSHigh).toBeGreaterThanOrEqual(report.outputTokPerS);
      expect(report.outputTokPerSHigh / query.concurrency).toBeLessThanOrEqual(limit);
      for (const { outputTokPerS, concurrency } of served(query.server, query.workload).pointsAt(1)) {
        expect(outputTokPerS / concurrency).toBeLessThanOrEqual(limit);
      }
    };
    fc.assert(fc.property(anyQuery, holds), RUNS);
  });

  function nearestAsOwn({ server, workload }) {
    const { basis } = served(server, workload);
    return basis ? [{ ...basis, source: 'own', origin: 'typed' }] : [];
  }

  describe.each([
    ['an estimate', () => []],
    // Not so from a published run: far from a slow one, the curve returns to the fit.
    ["a run of the user's", nearestAsOwn],
  ])('from %s', (_, runsFor) => {
    /** 0 where it cannot run. */
    const tokPerS = (query, changes) =>
      pointAt(query.server, { ...query.workload, ...changes }, query.concurrency, runsFor(query))?.outputTokPerS ?? 0;

    it('is no faster with longer prompts', () => {
      const holds = (query, extra) => {
        const inputTokens = query.workload.inputTokens + extra;
        expect(tokPerS(query, { inputTokens })).toBeLessThanOrEqual(tokPerS(query, {}) * ROUNDING);
      };
      fc.assert(fc.property(anyQuery, doublings(14), holds), RUNS);
    });

    it('is no slower with more cache hits', () => {
      const holds = (query, a, b) => {
        const at = (sharedPrefixShare) => tokPerS(query, { sharedPrefixShare });
        expect(at(Math.min(a, b))).toBeLessThanOrEqual(at(Math.max(a, b)) * ROUNDING);
      };
      fc.assert(fc.property(anyQuery, share, share, holds), RUNS);
    });
  });
});
