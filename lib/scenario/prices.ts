import { z } from 'zod';
import { BILLING_KINDS } from '../catalog/billing';
import { GPUS, unknownIdMessage } from '../catalog/catalog';
import { GPU_PROVIDERS, HOSTED_PROVIDERS } from '../catalog/price-lists';
import { DEFAULT_PRICES, DEFAULT_SCALING, OWNERSHIP_ASSUMPTIONS } from './default-prices';
import { numberWithin, recordOf } from './fields';
import { LIMITS, MAX_LABEL_LENGTH } from './limits';

const byGpu = <Value extends z.ZodType>(value: Value) => recordOf('GPU', GPUS, value);
const name = z.string().min(1).max(MAX_LABEL_LENGTH);
const gpuRate = numberWithin(LIMITS.gpuHourUsd);
const billing = z.enum(BILLING_KINDS).default('on-demand');
const hostedRate = numberWithin(LIMITS.hostedUsdPerMillion);
const hostedRates = z.strictObject({ input: hostedRate, cachedInput: hostedRate.optional(), output: hostedRate });

/** A rate for GPUs that come one at a time, or a rate for each size of machine. Null: it had no price. */
const listedRate = z.union([gpuRate, z.record(z.string().regex(/^[1-9]\d?$/), gpuRate)]).nullable();

export const pricesSchema = z
  .strictObject({
    /** Null: the median across providers. */
    provider: name.nullable().default(null),
    billing,
    /** The user's own rates, in place of list prices. */
    gpuHourUsd: byGpu(gpuRate).default({}),
    /** The user's own rates buy machines of this many GPUs. */
    gpusPerMachine: numberWithin(LIMITS.gpusPerMachine).default(1),
    /** List prices as they stood when a link was made. They apply while the provider and billing kind match. */
    listed: z
      .strictObject({
        date: z.iso.date(),
        provider: name.nullable().default(null),
        billing,
        gpuHourUsd: byGpu(listedRate),
      })
      .nullable()
      .default(null),
    /** How the bill is split: an output token costs this many input tokens. */
    outputToInputRatio: numberWithin(LIMITS.outputToInputPriceRatio).default(
      (): number => DEFAULT_PRICES.outputToInputRatio,
    ),
    /** Null: the provider whose bill is the median. */
    hostedProvider: name.nullable().default(null),
    /** The user's own quote, in place of a list price. */
    hostedUsdPerMillion: hostedRates.nullable().default(null),
    /** The hosted price as it stood when a link was made. */
    listedHosted: hostedRates.extend({ date: z.iso.date(), model: name, provider: name }).nullable().default(null),
  })
  .superRefine((prices, context) => {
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

const assumed = (field: keyof typeof OWNERSHIP_ASSUMPTIONS) =>
  numberWithin(LIMITS[field]).default(OWNERSHIP_ASSUMPTIONS[field]);

export const ownershipSchema = z.strictObject({
  /** Whether the verdict and every bill use owned servers, in place of rented ones. */
  isChosen: z.boolean().default(false),
  gpusPerServer: assumed('gpusPerServer'),
  /** The user's own figures for one whole server. */
  serverUsd: byGpu(numberWithin(LIMITS.serverUsd)).default({}),
  serverKw: byGpu(numberWithin(LIMITS.serverKw)).default({}),
  lifeYears: assumed('lifeYears'),
  /** 0.08 is 8% a year. */
  costOfCapital: assumed('costOfCapital'),
  pue: assumed('pue'),
  electricityUsdPerKwh: assumed('electricityUsdPerKwh'),
  rackUsdPerKwMonth: assumed('rackUsdPerKwMonth'),
  /** A share of the purchase price. */
  supportPerYear: assumed('supportPerYear'),
  /** The defaults for one GPU with its share of a server, as they stood when a link was made. */
  listed: byGpu(
    z.strictObject({ usd: numberWithin(LIMITS.serverUsd).nullable(), kw: numberWithin(LIMITS.serverKw).nullable() }),
  ).default({}),
});

export const scalingSchema = z.strictObject({
  /** Null: `traffic.hourlyProfile` if there is one, else the consumer profile. */
  profile: z.enum(['flat', 'office', 'consumer']).nullable().default(null),
  /** How long a replica sits idle before it stops. */
  idleMinutes: numberWithin(LIMITS.idleMinutes).default((): number => DEFAULT_SCALING.idleMinutes),
  /** If not, every start builds it again. */
  keepsBuiltEngine: z.boolean().default(true),
});

export type Prices = z.infer<typeof pricesSchema>;
export type HostedRates = z.infer<typeof hostedRates>;
export type Ownership = z.infer<typeof ownershipSchema>;
export type Scaling = z.infer<typeof scalingSchema>;
