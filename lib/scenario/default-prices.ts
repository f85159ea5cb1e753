import type { Prices } from './prices';

export const DEFAULT_PRICES: Prices = {
  gpuHourUsd: {},
  listed: null,
  outputToInputRatio: 4,
  hostedUsdPerMillion: null,
};
