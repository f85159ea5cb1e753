import { z } from 'zod';
import { GPUS } from '../catalog/catalog';
import { DEFAULT_PRICES } from './default-prices';
import { numberWithin, recordOf } from './fields';
import { LIMITS } from './limits';

const hostedRate = numberWithin(LIMITS.hostedUsdPerMillion);

export const pricesSchema = z.strictObject({
  /** The user's own rates, in place of list prices. */
  gpuHourUsd: recordOf('GPU', GPUS, numberWithin(LIMITS.gpuHourUsd)).default({}),
  /** List prices as they stood when a link was made. */
  listed: z
    .strictObject({ date: z.iso.date(), gpuHourUsd: recordOf('GPU', GPUS, numberWithin(LIMITS.gpuHourUsd)) })
    .nullable()
    .default(null),
  /** How the bill is split: an output token costs this many input tokens. */
  outputToInputRatio: numberWithin(LIMITS.outputToInputPriceRatio).default(
    (): number => DEFAULT_PRICES.outputToInputRatio,
  ),
  hostedUsdPerMillion: z.strictObject({ input: hostedRate, output: hostedRate }).nullable().default(null),
});

export type Prices = z.infer<typeof pricesSchema>;
