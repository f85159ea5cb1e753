import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import memoryRules from '@/data/engine-memory.json';
import support from '@/data/engine-support.json';
import findings from '@/data/findings.json';
import prices from '@/data/gpu-prices.json';
import ownership from '@/data/ownership.json';
import { ENGINES, GPUS, MODELS, plan, SOURCES } from '@/lib';
import { RULES } from '@/lib/advice/decision-table';
import { modelById } from '@/lib/catalog/catalog';
import { modelSchema } from '@/lib/catalog/checked-model';
import { engineMemorySchema } from '@/lib/catalog/engine-memory-schema';
import { engineSupportFileSchema } from '@/lib/catalog/engine-support-schema';
import { ownershipDefaultsSchema, priceListSchema } from '@/lib/catalog/price-schema';
import { engineSchema, findingSchema, gpuSchema, ruleSchema, sourceSchema } from '@/lib/catalog/schema';
import { isFlagged } from '@/lib/options/evidence';
import { isThroughputDerived, loadPointsOf } from '@/lib/performance/load-points';
import { allCurves, curvesOfModel, leanCurvesOf } from '@/server/benchmarks';

describe('data/', () => {
  it.each([
    ['engines', engineSchema, ENGINES],
    ['GPUs', gpuSchema, GPUS],
    ['models', modelSchema, MODELS],
    ['sources', sourceSchema, SOURCES],
    ['findings', findingSchema, findings],
    ['rules', ruleSchema, RULES],
  ])('has valid %s with distinct ids', (_name, schema, rows) => {
    expect(schema.array().parse(rows)).toEqual(rows);
    expect(new Set(rows.map(({ id }) => id)).size).toBe(rows.length);
  });

  it.each([
    ['engine support', engineSupportFileSchema, support],
    ['GPU prices', priceListSchema, prices],
    ['ownership defaults', ownershipDefaultsSchema, ownership],
  ])('has valid %s', (_name, schema, file) => {
    expect(schema.parse(file)).toEqual(file);
  });

  it.each(Object.entries(memoryRules))('has a valid memory rule for %s', (_engine, rule) => {
    expect(engineMemorySchema.parse(rule)).toEqual(rule);
    expect(MODELS.map(({ id }) => id)).toEqual(expect.arrayContaining(Object.keys(rule.byModel ?? {})));
  });

  it('has one benchmark file for each source', () => {
    expect(readdirSync('data/benchmarks').sort()).toEqual(SOURCES.map(({ id }) => `${id}.json`).sort());
  });

  it('names only known models, GPUs and engines', () => {
    const unknown = (ids, rows) => ids.filter((id) => !rows.some((row) => row.id === id));
    const named = (key) => allCurves().map((curve) => curve[key]);
    expect(unknown(named('model'), MODELS)).toEqual([]);
    const priced = [
      ...prices.offers.map(({ gpu }) => gpu),
      ...Object.values(ownership).flatMap(({ byGpu }) => Object.keys(byGpu)),
    ];
    expect(unknown([...named('gpu'), ...priced], GPUS)).toEqual([]);
    expect(unknown([...named('engine'), ...RULES.flatMap((rule) => rule.engines)], ENGINES)).toEqual([]);
  });

  it("flags Spheron's three curves and no other", () => {
    const flagged = allCurves().filter((curve) => isFlagged(curve, modelById(curve.model)));
    expect(flagged.map(({ source }) => source)).toEqual(Array(3).fill('spheron-2026-03'));
  });

  it('does not flag a speculative curve', () => {
    const fast = allCurves().find(({ source }) => source === 'spheron-2026-03');
    expect(isFlagged({ ...fast, speculative: 'mtp' }, modelById(fast.model))).toBe(false);
  });

  it('leaves a missing throughput missing', () => {
    const curve = allCurves().find(({ source, engine }) => source === 'runinfra-2026-06' && engine === 'trtllm');
    expect(curve.points[0]).toEqual({ concurrency: 32, ttftMs: { p50: 235 } });
    expect(loadPointsOf(curve).map(({ concurrency }) => concurrency)).toEqual([256]);
  });

  it('derives throughput from latency, and says so', () => {
    const points = [{ concurrency: 4, ttftMs: { mean: 200 }, tpotMs: { mean: 18 } }];
    // 4 x 101 tokens in 200 + 100 x 18 ms.
    expect(loadPointsOf({ outputTokens: 101, points })).toMatchObject([{ outputTokPerS: 202 }]);
    expect(isThroughputDerived({ points })).toBe(true);
  });
});

it('plans the same on the lean curves that a browser gets', () => {
  const scenario = { model: 'deepseek-r1', traffic: { inputTokens: 3000 }, allow: { disaggregatedCurves: true } };
  expect(plan(scenario, leanCurvesOf)).toEqual(plan(scenario, curvesOfModel));
});
