import { z } from 'zod';
import { BILLING_KINDS } from '../catalog/billing';
import { GPUS, unknownIdMessage } from '../catalog/catalog';
import { CLOSED_MODELS } from '../catalog/closed-list';
import { HOSTED_PROVIDERS } from '../catalog/hosted-list';
import { GPU_PROVIDERS } from '../catalog/price-lists';
import { rateCardSchemaOf } from '../catalog/price-schema';
import { numberWithin, recordOf, sectionSchema } from './field-schemas';
import { FIELDS } from './fields';
import { LIMITS, MAX_LABEL_LENGTH } from './limits';

const byGpu = <Value extends z.ZodType>(value: Value) => recordOf('GPU', GPUS, value);
const name = z.string().min(1).max(MAX_LABEL_LENGTH);
const gpuRate = numberWithin(LIMITS.gpuHourUsd);
const hostedRate = numberWithin(LIMITS.hostedUsdPerMillion);
const rateCard = rateCardSchemaOf(hostedRate);
const wholeNumberKey = z.string().regex(/^[1-9]\d?$/);

/** A rate for GPUs that come one at a time, or a rate for each size of machine. Null: it had no price. */
const listedRate = z.union([gpuRate, z.record(wholeNumberKey, gpuRate)]).nullable();

export const pricesSchema = sectionSchema(FIELDS.prices, {
  provider: name.nullable(),
  gpuHourUsd: byGpu(gpuRate),
  committedGpuHourUsd: byGpu(gpuRate),
  /** They apply while the provider and billing kind match. */
  listed: z
    .strictObject({
      date: z.iso.date(),
      provider: name.nullable().default(null),
      billing: z.enum(BILLING_KINDS).default('on-demand'),
      gpuHourUsd: byGpu(listedRate),
      /** By months of commitment: the share that comes off, and the smallest machine that it is sold in. */
      termDiscounts: byGpu(
        z.record(
          wholeNumberKey,
          z.strictObject({ share: numberWithin({ min: 0, max: 0.99 }), gpus: numberWithin(LIMITS.gpusPerMachine) }),
        ),
      ).optional(),
    })
    .nullable(),
  hostedProvider: name.nullable(),
  hostedUsdPerMillion: rateCard.pick({ input: true, cachedInput: true, output: true }).nullable(),
  listedHosted: rateCard.extend({ date: z.iso.date(), model: name, provider: name }).nullable(),
  closedModel: name.nullable(),
  listedClosed: rateCard.extend({ date: z.iso.date(), model: name }).nullable(),
}).superRefine((prices, context) => {
  // A link may name a provider or a model that has since left the list: it carries its prices.
  const choices = [
    ['provider', 'provider', GPU_PROVIDERS, prices.listed?.provider],
    ['hostedProvider', 'provider', HOSTED_PROVIDERS, prices.listedHosted?.provider],
    ['closedModel', 'closed model', CLOSED_MODELS, prices.listedClosed?.model],
  ] as const;
  for (const [field, kind, known, carried] of choices) {
    const chosen = prices[field];
    if (chosen === null || chosen === carried || known.some(({ id }) => id === chosen)) continue;
    context.addIssue({ code: 'custom', path: [field], message: unknownIdMessage(kind, chosen, known) });
  }
});

const { gpusPerServer, fitsServerToFleet } = FIELDS.ownership;

export const ownershipSchema = sectionSchema(FIELDS.ownership, {
  serverUsd: byGpu(numberWithin(LIMITS.serverUsd)),
  serverKw: byGpu(numberWithin(LIMITS.serverKw)),
  /** For one GPU with its share of a server. */
  listed: byGpu(
    z.strictObject({ usd: numberWithin(LIMITS.serverUsd).nullable(), kw: numberWithin(LIMITS.serverKw).nullable() }),
  ),
})
  .extend({ gpusPerServer: numberWithin(gpusPerServer.limit).optional(), fitsServerToFleet: z.boolean().optional() })
  // A scenario that states a server size keeps it.
  .transform((given) => ({
    ...given,
    gpusPerServer: given.gpusPerServer ?? gpusPerServer.default,
    fitsServerToFleet: given.fitsServerToFleet ?? (given.gpusPerServer === undefined && fitsServerToFleet.default),
  }));

export const scalingSchema = sectionSchema(FIELDS.scaling, {});

export type Prices = z.infer<typeof pricesSchema>;
export type Ownership = z.infer<typeof ownershipSchema>;
export type Scaling = z.infer<typeof scalingSchema>;
