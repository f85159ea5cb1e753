import fc from 'fast-check';
import { BILLING_KINDS } from '@/lib/catalog/billing';
import { ENGINES, GPUS, MODELS, SOURCES } from '@/lib/catalog/catalog';
import { PRECISIONS } from '@/lib/catalog/precision';
import { GPU_PROVIDERS } from '@/lib/catalog/price-lists';
import { fieldsIn } from '@/lib/scenario/field-kinds';
import { EFFORT_FIELDS, FIELDS } from '@/lib/scenario/fields';
import { LIMITS, MAX_OWN_CURVES, MAX_POINTS_PER_CURVE } from '@/lib/scenario/limits';
import { parseScenario } from '@/lib/scenario/parse';
import { VOLUME_UNITS } from '@/lib/scenario/volume-units';
import { ownCurve } from './plans';

const within = ({ min, max, whole }) =>
  whole ? fc.integer({ min, max }) : fc.double({ min, max, noNaN: true }).map((value) => value + 0);
const declared = fieldsIn({ ...FIELDS, ...EFFORT_FIELDS }).map(([path, { limit }]) => [path.split('.').at(-1), limit]);
const LIMIT_BY_NAME = { ...Object.fromEntries(declared), ...LIMITS };
const numbers = (...names) => Object.fromEntries(names.map((name) => [name, within(LIMIT_BY_NAME[name])]));
const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const idIn = (rows) => fc.constantFrom(...rows.map(({ id }) => id));
const idsIn = (rows) => fc.uniqueArray(idIn(rows), { minLength: 1 });
const byId = (rows, value) => fc.dictionary(idIn(rows), value, { maxKeys: 4, noNullPrototype: true });
const name = fc.string({ unit: 'binary', minLength: 1, maxLength: 40 });
const precision = fc.constantFrom(...PRECISIONS);
const latency = within(LIMITS.measuredLatencyMs);

const curve = fc.record({
  ...numbers('inputTokens', 'outputTokens'),
  label: name,
  origin: fc.constantFrom('typed', 'probed', 'imported'),
  model: idIn(MODELS),
  engine: idIn(ENGINES),
  gpu: idIn(GPUS),
  precision,
  points: fc.uniqueArray(
    fc.record({ ...numbers('concurrency', 'outputTokPerS'), ttftMs: some({ p50: latency, p99: latency }) }),
    { minLength: 1, maxLength: 8, selector: ({ concurrency }) => concurrency },
  ),
});

/** Any valid scenario, with each field as likely to be left at its default as not. */
export const anyScenario = some({
  model: idIn(MODELS),
  customModel: fc.tuple(fc.constantFrom(...MODELS), name).map(([model, name]) => ({ ...model, id: 'custom', name })),
  fineTune: fc.record({ name }),
  precision,
  engines: idsIn(ENGINES),
  gpus: idsIn(GPUS),
  pin: some({ source: idIn(SOURCES), ...numbers('concurrency') }),
  allow: some({ flaggedCurves: fc.boolean(), speculativeCurves: fc.boolean(), cpuOffload: fc.boolean() }),
  traffic: fc
    .tuple(
      fc.oneof(
        ...VOLUME_UNITS.slice(0, 3).map((unit) => some(numbers(unit))),
        fc.record({ people: fc.record({ ...numbers('count'), use: fc.constantFrom('chat', 'coding-agent') }) }),
        fc.record({ sessions: fc.record(numbers('atPeak', 'historyShare')) }),
        fc.record({ batch: fc.record(numbers('requests', 'deadlineHours')) }),
      ),
      some({
        ...numbers('inputTokens', 'outputTokens', 'peakToMean', 'sharedPrefixShare'),
        hourlyProfile: fc.array(fc.integer({ min: 1, max: 1e6 }), { minLength: 24, maxLength: 24 }),
      }),
    )
    .map(([volume, rest]) => ({ ...volume, ...rest })),
  target: some({
    ttftMs: fc.option(within(LIMITS.ttftMs)),
    ttftPercentile: fc.constantFrom('typical', 50, 99),
    tokPerSPerUser: fc.option(within(LIMITS.tokPerSPerUser)),
  }),
  fleet: some({
    ...numbers('headroom', 'minReplicas'),
    existing: fc.record({ gpu: idIn(GPUS), count: within(LIMITS.ownedGpus) }),
  }),
  prices: some({
    provider: idIn(GPU_PROVIDERS),
    billing: fc.constantFrom(...BILLING_KINDS),
    gpuHourUsd: byId(GPUS, within(LIMITS.gpuHourUsd)),
    hostedUsdPerMillion: fc.record({
      input: within(LIMITS.hostedUsdPerMillion),
      output: within(LIMITS.hostedUsdPerMillion),
    }),
  }),
  ownership: some({
    isChosen: fc.boolean(),
    serverUsd: byId(GPUS, within(LIMITS.serverUsd)),
    ...numbers('lifeYears', 'pue', 'gpusPerServer'),
  }),
  scaling: some({ profile: fc.constantFrom('flat', 'office'), ...numbers('idleMinutes') }),
  currency: fc.record({ code: fc.constantFrom('EUR', 'INR'), perUsd: within(LIMITS.currencyPerUsd) }),
  operations: some({
    ...numbers('modelChangesPerMonth', 'engineerHourUsd'),
    nonNvidia: fc.boolean(),
    assumedCompiledSpeedup: within(LIMIT_BY_NAME.assumedCompiledSpeedup),
    engines: byId(ENGINES, some(numbers('buildMinutes', 'loadSeconds', 'hoursPerChange'))),
  }),
  curves: fc.array(curve, { maxLength: 3 }),
}).map(parseScenario);

/** Curves whose figures have every digit, as a benchmark tool writes them. */
export function unroundedCurves(count, pointCount) {
  return Array.from({ length: count }, (_, n) => ({
    ...ownCurve(ENGINES[n % 3].id, []),
    points: Array.from({ length: pointCount }, (_, i) => {
      const ms = (factor) => factor * (100 + Math.sqrt(2 + i + n * pointCount));
      return {
        concurrency: i + 1,
        outputTokPerS: ms(0.3 * (i + 1)),
        ttftMs: { mean: ms(1.1), p50: ms(1), p90: ms(1.7), p95: ms(1.9), p99: ms(2.3) },
      };
    }),
  }));
}

export const LARGEST_SCENARIO = parseScenario({ curves: unroundedCurves(MAX_OWN_CURVES, MAX_POINTS_PER_CURVE) });
