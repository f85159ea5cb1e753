import { z } from 'zod';
import { ENGINES, GPUS, MODELS, SOURCES } from '../catalog/catalog';
import { KV_PRECISIONS } from '../catalog/precision';
import { modelSchema, precisionSchema } from '../catalog/schema';
import { CUSTOM_MODEL, DEFAULTS } from './defaults';
import { idOf, numberWithin, recordOf } from './fields';
import { LIMITS, MAX_LABEL_LENGTH, MAX_OWN_CURVES } from './limits';
import { ownCurveSchema } from './own-curve';
import { ownershipSchema, pricesSchema, scalingSchema } from './prices';
import { VOLUME_UNITS } from './volume';

const orNull = <Schema extends z.ZodType>(schema: Schema) => schema.nullable().default(null);
const flag = z.boolean().default(false);
const modelId = idOf('model', [...MODELS, { id: CUSTOM_MODEL }]);

const trafficSchema = z
  .strictObject({
    outputTokensPerMonth: numberWithin(LIMITS.outputTokensPerMonth).optional(),
    requestsPerDay: numberWithin(LIMITS.requestsPerDay).optional(),
    /** Requests in flight at the peak. */
    concurrentUsers: numberWithin(LIMITS.concurrentUsers).optional(),
    inputTokens: numberWithin(LIMITS.inputTokens).default(DEFAULTS.inputTokens),
    outputTokens: numberWithin(LIMITS.outputTokens).default(DEFAULTS.outputTokens),
    peakToMean: numberWithin(LIMITS.peakToMean).default(DEFAULTS.peakToMean),
    sharedPrefixShare: numberWithin(LIMITS.sharedPrefixShare).default(0),
    /** Relative load in each hour of the day, from a request log. */
    hourlyProfile: orNull(
      z
        .array(z.number().min(0).max(1e12))
        .length(24)
        .refine((hours) => hours.some((load) => load > 0), { error: 'needs some load in at least one hour' }),
    ),
  })
  .refine((traffic) => VOLUME_UNITS.filter((unit) => traffic[unit] !== undefined).length <= 1, {
    error: `give only one of ${VOLUME_UNITS.join(', ')}`,
  })
  .overwrite((traffic) =>
    VOLUME_UNITS.some((unit) => traffic[unit] !== undefined)
      ? traffic
      : { outputTokensPerMonth: DEFAULTS.outputTokensPerMonth, ...traffic },
  );

const targetSchema = z.strictObject({
  ttftMs: numberWithin(LIMITS.ttftMs).nullable().default(DEFAULTS.ttftMs),
  ttftPercentile: z.literal(['typical', 50, 90, 95, 99]).default('typical'),
  tokPerSPerUser: numberWithin(LIMITS.tokPerSPerUser).nullable().default(DEFAULTS.tokPerSPerUser),
});

const fleetSchema = z.strictObject({
  headroom: numberWithin(LIMITS.headroom).default(DEFAULTS.headroom),
  minReplicas: numberWithin(LIMITS.minReplicas).default(1),
  /** GPUs that the user already has. */
  existing: orNull(z.strictObject({ gpu: idOf('GPU', GPUS), count: numberWithin(LIMITS.ownedGpus) })),
});

const changeSchema = z.strictObject({
  buildMinutes: numberWithin(LIMITS.buildMinutes).optional(),
  loadSeconds: numberWithin(LIMITS.loadSeconds).optional(),
  hoursPerChange: numberWithin(LIMITS.hoursPerChange).optional(),
  upkeepHoursPerMonth: numberWithin(LIMITS.upkeepHoursPerMonth).optional(),
});

const operationsSchema = z.strictObject({
  modelChangesPerMonth: numberWithin(LIMITS.modelChangesPerMonth).default(DEFAULTS.modelChangesPerMonth),
  engineerHourUsd: numberWithin(LIMITS.engineerHourUsd).default(DEFAULTS.engineerHourUsd),
  nonNvidia: flag,
  smallTeam: flag,
  firstDeployment: flag,
  /** Rules out a hosted API. */
  dataStaysOnSite: flag,
  /** 0.15 is 15% more throughput. It feeds the compile tax, never the verdict. */
  assumedCompiledSpeedup: orNull(numberWithin(LIMITS.compiledSpeedup)),
  engines: recordOf('engine', ENGINES, changeSchema).default({}),
});

export const scenarioSchema = z
  .strictObject({
    version: z.literal(1, { error: 'this release of Tokenbill reads version 1 only' }).default(1),
    model: modelId.default(DEFAULTS.model),
    customModel: orNull(modelSchema),
    /** The user's weights on the architecture of `model`. */
    fineTune: orNull(z.strictObject({ name: z.string().min(1).max(MAX_LABEL_LENGTH) })),
    /** Null: the model's default, or what a pinned source measured. */
    precision: orNull(precisionSchema),
    kvPrecision: orNull(z.enum(KV_PRECISIONS)),
    /** Null: all of them. */
    engines: orNull(z.array(idOf('engine', ENGINES)).min(1, { error: 'name at least one engine' })),
    gpus: orNull(z.array(idOf('GPU', GPUS)).min(1, { error: 'name at least one GPU' })),
    pin: z
      .strictObject({ source: orNull(idOf('source', SOURCES)), concurrency: orNull(numberWithin(LIMITS.concurrency)) })
      .prefault({}),
    allow: z.strictObject({ flaggedCurves: flag, speculativeCurves: flag }).prefault({}),
    traffic: trafficSchema.prefault({}),
    target: targetSchema.prefault({}),
    fleet: fleetSchema.prefault({}),
    prices: pricesSchema.prefault({}),
    ownership: ownershipSchema.prefault({}),
    scaling: scalingSchema.prefault({}),
    /** For display. Every price in a scenario or a result stays in US dollars. */
    currency: orNull(
      z.strictObject({
        code: z.string().regex(/^[A-Z]{3}$/, { error: 'must be three capital letters, such as EUR' }),
        perUsd: numberWithin(LIMITS.currencyPerUsd),
      }),
    ),
    operations: operationsSchema.prefault({}),
    curves: z
      .array(ownCurveSchema.extend({ model: modelId }))
      .max(MAX_OWN_CURVES)
      .default([]),
  })
  .refine((scenario) => scenario.model !== CUSTOM_MODEL || scenario.customModel !== null, {
    path: ['customModel'],
    error: `is needed when model is "${CUSTOM_MODEL}"`,
  });

/** With every default filled in. */
export type Scenario = z.output<typeof scenarioSchema>;
/** As people write it: any field may be left out. */
export type ScenarioInput = z.input<typeof scenarioSchema>;
