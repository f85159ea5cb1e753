import { z } from 'zod';
import { ENGINES, GPUS, MODELS, SOURCES } from '../catalog/catalog';
import { modelSchema } from '../catalog/checked-model';
import { checkpointSchema } from '../catalog/model-schema';
import { idOf, numberWithin, recordOf, sectionSchema } from './field-schemas';
import { CUSTOM_MODEL, EFFORT_FIELDS, FIELDS } from './fields';
import { fromFlatFields } from './flat-model';
import { LIMITS, MAX_LABEL_LENGTH, MAX_OWN_CURVES } from './limits';
import { ownCurveSchema, ranksDivideGpus } from './own-curve';
import { ownershipSchema, pricesSchema, scalingSchema } from './prices';
import { trafficSchema } from './traffic-schema';

const modelId = idOf('model', [...MODELS, { id: CUSTOM_MODEL }]);
const gpuId = idOf('GPU', GPUS);

export const scenarioSchema = sectionSchema(FIELDS, {
  version: z.literal(1, { error: 'this release of Tokenbill reads version 1 only' }),
  model: modelId,
  customModel: z.preprocess(fromFlatFields, modelSchema).nullable(),
  checkpoint: checkpointSchema.optional(),
  fineTune: z.strictObject({ name: z.string().min(1).max(MAX_LABEL_LENGTH) }).nullable(),
  engines: z.array(idOf('engine', ENGINES)).min(1, { error: 'name at least one engine' }).nullable(),
  gpus: z.array(gpuId).min(1, { error: 'name at least one GPU' }).nullable(),
  pin: sectionSchema(FIELDS.pin, { source: idOf('source', SOURCES).nullable() }).prefault({}),
  allow: sectionSchema(FIELDS.allow, { gpus: z.array(gpuId) }).prefault({}),
  traffic: trafficSchema.prefault({}),
  target: sectionSchema(FIELDS.target, {}).prefault({}),
  fleet: sectionSchema(FIELDS.fleet, {
    existing: z.strictObject({ gpu: gpuId, count: numberWithin(LIMITS.ownedGpus) }).nullable(),
  }).prefault({}),
  speculation: sectionSchema(FIELDS.speculation, {}).prefault({}),
  prices: pricesSchema.prefault({}),
  ownership: ownershipSchema.prefault({}),
  forecast: sectionSchema(FIELDS.forecast, {}).prefault({}),
  scaling: scalingSchema.prefault({}),
  currency: z
    .strictObject({
      code: z.string().regex(/^[A-Z]{3}$/, { error: 'must be three capital letters, such as EUR' }),
      perUsd: numberWithin(LIMITS.currencyPerUsd),
    })
    .nullable(),
  operations: sectionSchema(FIELDS.operations, {
    engines: recordOf('engine', ENGINES, sectionSchema(EFFORT_FIELDS, {})),
  }).prefault({}),
  compareWith: z.array(idOf('model', MODELS)).max(MODELS.length, { error: 'name each model once' }),
  curves: z
    .array(
      ownCurveSchema.extend({ model: modelId }).refine(ranksDivideGpus, 'its ranks and stages do not divide its GPUs'),
    )
    .max(MAX_OWN_CURVES, { error: `a scenario holds at most ${MAX_OWN_CURVES} curves of your own` }),
}).refine((scenario) => scenario.model !== CUSTOM_MODEL || scenario.customModel !== null, {
  path: ['customModel'],
  error: `is needed when model is "${CUSTOM_MODEL}"`,
});

/** With every default filled in. */
export type Scenario = z.output<typeof scenarioSchema>;
/** As people write it: any field may be left out. */
export type ScenarioInput = z.input<typeof scenarioSchema>;
