import fc from 'fast-check';
import { ENGINES, GPUS, MODELS } from '@/lib/catalog/catalog';
import { PRECISIONS } from '@/lib/catalog/precision';
import { USE_IDS } from '@/lib/scenario/uses';

const STEPS = 10_000;

/** Every power of ten is as likely as the next. */
const between = (min, max) =>
  fc.integer({ min: 0, max: STEPS }).map((step) => Math.min(max, min * (max / min) ** (step / STEPS)));
const whole = (min, max) => between(min, max).map(Math.round);
const some = (fields) => fc.record(fields, { requiredKeys: [] });
const idIn = (rows) => fc.constantFrom(...rows.map(({ id }) => id));
const merged = (...parts) => fc.tuple(...parts).map((values) => Object.assign({}, ...values));
const forEach = (rows, value) => Object.fromEntries(rows.map(({ id }) => [id, value]));

/** Each kind of traffic, up to `scale` times a small service. */
const volumeUpTo = (scale) =>
  fc.oneof(
    fc.record({ outputTokensPerMonth: between(1e7, 1e9 * scale) }),
    fc.record({ requestsPerDay: between(100, 1e4 * scale) }),
    fc.record({ concurrentUsers: whole(1, 10 * scale) }),
    fc.record({ people: fc.record({ count: whole(1, 10 * scale), use: fc.constantFrom(...USE_IDS) }) }),
    fc.record({ sessions: fc.record({ atPeak: whole(1, 10 * scale) }) }),
    fc.record({ batch: fc.record({ requests: whole(1e3, 1e6 * scale), deadlineHours: between(1, 1000) }) }),
  );

const anyModel = merged(fc.record({ model: idIn(MODELS) }), some({ precision: fc.constantFrom(...PRECISIONS) }));

/** What a public site is asked: every model and kind of traffic, and never the same shape twice. */
const varied = merged(
  anyModel,
  fc.record({
    traffic: merged(volumeUpTo(1000), fc.record({ inputTokens: whole(100, 60_000), outputTokens: whole(50, 4000) })),
    target: some({ ttftMs: whole(500, 20_000), tokPerSPerUser: whole(10, 100) }),
  }),
  some({ budgetUsdPerMonth: between(1e3, 1e6), kvPrecision: fc.constantFrom('bf16', 'fp8') }),
);

/** Valid, but out to the limits of each field, and with equal prices, which make ties. */
const extreme = merged(
  anyModel,
  fc.record({
    traffic: merged(
      volumeUpTo(1e6),
      some({ inputTokens: whole(1, 1e6), outputTokens: whole(1, 1e5), peakToMean: between(1, 1000) }),
    ),
    target: some({ ttftMs: fc.option(between(1, 3e6)), tokPerSPerUser: fc.option(between(0.1, 1e4)) }),
    prices: some({
      gpuHourUsd: between(0.001, 1000).map((usd) => forEach(GPUS, usd)),
      gpusPerMachine: whole(1, 72),
      hostedUsdPerMillion: fc.record({ input: between(1e-5, 100), output: between(1e-5, 100) }),
    }),
    operations: some({
      modelChangesPerMonth: between(0.1, 1000),
      engineerHourUsd: between(0.1, 10_000),
      assumedCompiledSpeedup: between(1e-4, 10),
      engines: between(0.1, 1000).map((hours) =>
        forEach(ENGINES, { hoursPerChange: hours, upkeepHoursPerMonth: hours, buildMinutes: 0 }),
      ),
    }),
    allow: some({ disaggregatedCurves: fc.constant(true), gpus: fc.constant(GPUS.map(({ id }) => id)) }),
    fleet: some({ minReplicas: whole(1, 10_000), existing: fc.record({ gpu: idIn(GPUS), count: whole(1, 1e5) }) }),
    ownership: some({ isChosen: fc.boolean() }),
  }),
  some({ budgetUsdPerMonth: between(1, 1e9) }),
);

const sampleOf = (scenarios) => (count) => fc.sample(scenarios, { numRuns: count, seed: 1, unbiased: true });

export const variedScenarios = sampleOf(varied);
export const extremeScenarios = sampleOf(extreme);

/** Hundreds of set-ups tie at every volume, because staff time is nearly all of the bill. */
export const NEARLY_FREE_GPUS = {
  model: 'llama-3.1-8b',
  prices: { gpuHourUsd: forEach(GPUS, 0.001) },
  operations: { modelChangesPerMonth: 30, engineerHourUsd: 10_000 },
  budgetUsdPerMonth: 1e6,
};
