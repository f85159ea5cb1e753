import { DEFAULT_OWNERSHIP, DEFAULT_PRICES, DEFAULT_SCALING } from './default-prices';
import type { Scenario } from './schema';

/** The id of a model that comes from the user's own `config.json`. */
export const CUSTOM_MODEL = 'custom';

/** The chosen model with the user's own weights. */
export const UNNAMED_FINE_TUNE = { name: 'A fine-tune' };

export const DEFAULTS = {
  model: 'llama-3.3-70b',
  outputTokensPerMonth: 3e9,
  inputTokens: 922,
  outputTokens: 922,
  peakToMean: 2,
  ttftMs: 1000,
  tokPerSPerUser: 20,
  headroom: 0.2,
  modelChangesPerMonth: 2,
  engineerHourUsd: 150,
};

/** What `{}` parses to, for code that must not load the schema. A test keeps the two equal. */
export const DEFAULT_SCENARIO: Scenario = {
  version: 1,
  model: DEFAULTS.model,
  customModel: null,
  fineTune: null,
  precision: null,
  kvPrecision: null,
  engines: null,
  gpus: null,
  pin: { source: null, concurrency: null },
  allow: { flaggedCurves: false, speculativeCurves: false },
  traffic: {
    outputTokensPerMonth: DEFAULTS.outputTokensPerMonth,
    inputTokens: DEFAULTS.inputTokens,
    outputTokens: DEFAULTS.outputTokens,
    peakToMean: DEFAULTS.peakToMean,
    sharedPrefixShare: 0,
    hourlyProfile: null,
  },
  target: { ttftMs: DEFAULTS.ttftMs, ttftPercentile: 'typical', tokPerSPerUser: DEFAULTS.tokPerSPerUser },
  fleet: { headroom: DEFAULTS.headroom, minReplicas: 1, existing: null },
  prices: DEFAULT_PRICES,
  ownership: DEFAULT_OWNERSHIP,
  scaling: DEFAULT_SCALING,
  currency: null,
  operations: {
    modelChangesPerMonth: DEFAULTS.modelChangesPerMonth,
    engineerHourUsd: DEFAULTS.engineerHourUsd,
    nonNvidia: false,
    smallTeam: false,
    firstDeployment: false,
    dataStaysOnSite: false,
    assumedCompiledSpeedup: null,
    engines: {},
  },
  curves: [],
};
