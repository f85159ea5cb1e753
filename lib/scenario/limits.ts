export interface Limit {
  min: number;
  max: number;
  whole?: boolean;
}

/** The schema and the page's fields both read these, so they refuse the same values. */
export const LIMITS = {
  outputTokensPerMonth: { min: 1, max: 1e15 },
  requestsPerDay: { min: 0.01, max: 1e10 },
  concurrentUsers: { min: 1, max: 1e7 },
  inputTokens: { min: 1, max: 1e7 },
  outputTokens: { min: 1, max: 1e6 },
  peakToMean: { min: 1, max: 1000 },
  sharedPrefixShare: { min: 0, max: 0.99 },
  ttftMs: { min: 1, max: 3_600_000 },
  tokPerSPerUser: { min: 0.1, max: 10_000 },
  headroom: { min: 0, max: 0.9 },
  minReplicas: { min: 1, max: 10_000, whole: true },
  ownedGpus: { min: 1, max: 100_000, whole: true },
  gpusPerReplica: { min: 1, max: 72, whole: true },
  concurrency: { min: 0.01, max: 100_000 },
  outputTokPerS: { min: 0.01, max: 1e7 },
  measuredLatencyMs: { min: 0.001, max: 36_000_000 },
  gpuHourUsd: { min: 0.001, max: 1000 },
  gpusPerMachine: { min: 1, max: 72, whole: true },
  gpusPerServer: { min: 1, max: 72, whole: true },
  serverUsd: { min: 100, max: 2e7 },
  serverKw: { min: 0.01, max: 500 },
  lifeYears: { min: 0.5, max: 15 },
  costOfCapital: { min: 0, max: 1 },
  pue: { min: 1, max: 3 },
  electricityUsdPerKwh: { min: 0, max: 5 },
  rackUsdPerKwMonth: { min: 0, max: 5000 },
  supportPerYear: { min: 0, max: 1 },
  idleMinutes: { min: 1, max: 60 },
  hostedUsdPerMillion: { min: 0, max: 10_000 },
  outputToInputPriceRatio: { min: 0.1, max: 100 },
  modelChangesPerMonth: { min: 0, max: 1000 },
  engineerHourUsd: { min: 0, max: 10_000 },
  buildMinutes: { min: 0, max: 10_000 },
  loadSeconds: { min: 0, max: 86_400 },
  hoursPerChange: { min: 0, max: 1000 },
  upkeepHoursPerMonth: { min: 0, max: 10_000 },
  compiledSpeedup: { min: -0.9, max: 10 },
  currencyPerUsd: { min: 1e-6, max: 1e7 },
} as const satisfies Record<string, Limit>;

export const MAX_OWN_CURVES = 24;
export const MAX_POINTS_PER_CURVE = 64;
export const MAX_LABEL_LENGTH = 80;
