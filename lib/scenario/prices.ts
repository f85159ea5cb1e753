import { z } from 'zod';
import { BILLING_KINDS } from '../catalog/billing';
import { GPUS, unknownIdMessage } from '../catalog/catalog';
import { HOSTED_PROVIDERS } from '../catalog/hosted-list';
import { GPU_PROVIDERS } from '../catalog/price-lists';
import { numberWithin, recordOf, sectionSchema } from './field-schemas';
import { FIELDS } from './fields';
import { LIMITS, MAX_LABEL_LENGTH } from './limits';

const byGpu = <Value extends z.ZodType>(value: Value) => recordOf('GPU', GPUS, value);
const name = z.string().min(1).max(MAX_LABEL_LENGTH);
const gpuRate = numberWithin(LIMITS.gpuHourUsd);
const hostedRate = numberWithin(LIMITS.hostedUsdPerMillion);
const hostedRates = z.strictObject({ input: hostedRate, cachedInput: hostedRate.optional(), output: hostedRate });

/** A rate for GPUs that come one at a time, or a rate for each size of machine. Null: it had no price. */
const listedRate = z.union([gpuRate, z.record(z.string().regex(/^[1-9]\d?$/), gpuRate)]).nullable();

export const pricesSchema = sectionSchema(FIELDS.prices, {
  provider: name.nullable(),
  gpuHourUsd: byGpu(gpuRate),
  /** They apply while the provider and billing kind match. */
  listed: z
    .strictObject({
      date: z.iso.date(),
      provider: name.nullable().default(null),
      billing: z.enum(BILLING_KINDS).default('on-demand'),
      gpuHourUsd: byGpu(listedRate),
    })
    .nullable(),
  hostedProvider: name.nullable(),
  hostedUsdPerMillion: hostedRates.nullable(),
  listedHosted: hostedRates.extend({ date: z.iso.date(), model: name, provider: name }).nullable(),
}).superRefine((prices, context) => {
  // A link may name a provider that has since left the list: it carries that provider's prices.
  const choices = [
    ['provider', GPU_PROVIDERS, prices.listed?.provider],
    ['hostedProvider', HOSTED_PROVIDERS, prices.listedHosted?.provider],
  ] as const;
  for (const [field, known, carried] of choices) {
    const chosen = prices[field];
    if (chosen === null || chosen === carried || known.some(({ id }) => id === chosen)) continue;
    context.addIssue({ code: 'custom', path: [field], message: unknownIdMessage('provider', chosen, known) });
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
export type HostedRates = z.infer<typeof hostedRates>;
export type Ownership = z.infer<typeof ownershipSchema>;
export type Scaling = z.infer<typeof scalingSchema>;
