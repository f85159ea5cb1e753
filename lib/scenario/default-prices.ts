import type { Ownership, Prices, Scaling } from './prices';

export const DEFAULT_PRICES: Prices = {
  provider: null,
  billing: 'on-demand',
  gpuHourUsd: {},
  gpusPerMachine: 1,
  listed: null,
  outputToInputRatio: 4,
  hostedProvider: null,
  hostedUsdPerMillion: null,
  listedHosted: null,
};

/** docs/prices.md gives the source of each, where it has one. */
export const OWNERSHIP_ASSUMPTIONS = {
  gpusPerServer: 8,
  lifeYears: 4,
  costOfCapital: 0.08,
  pue: 1.65,
  electricityUsdPerKwh: 0.09,
  rackUsdPerKwMonth: 200,
  supportPerYear: 0.05,
};

export const DEFAULT_OWNERSHIP: Ownership = {
  isChosen: false,
  ...OWNERSHIP_ASSUMPTIONS,
  serverUsd: {},
  serverKw: {},
  listed: {},
};

export const DEFAULT_SCALING: Scaling = { profile: null, idleMinutes: 15, keepsBuiltEngine: true };
