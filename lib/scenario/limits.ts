export interface Limit {
  min: number;
  max: number;
  whole?: boolean;
}

/** Limits that more than one input shares. A scenario's other fields carry their own. */
export const LIMITS = {
  outputTokensPerMonth: { min: 1, max: 1e15 },
  requestsPerDay: { min: 0.01, max: 1e10 },
  inputTokens: { min: 1, max: 1e7 },
  outputTokens: { min: 1, max: 1e6 },
  peakToMean: { min: 1, max: 1000 },
  sharedPrefixShare: { min: 0, max: 0.99 },
  ttftMs: { min: 1, max: 3_600_000 },
  tokPerSPerUser: { min: 0.1, max: 10_000 },
  gpusPerMachine: { min: 1, max: 72, whole: true },
  ownedGpus: { min: 1, max: 100_000, whole: true },
  gpusPerReplica: { min: 1, max: 72, whole: true },
  concurrency: { min: 0.01, max: 100_000 },
  outputTokPerS: { min: 0.01, max: 1e7 },
  measuredLatencyMs: { min: 0.001, max: 36_000_000 },
  gpuHourUsd: { min: 0.001, max: 1000 },
  serverUsd: { min: 100, max: 2e7 },
  serverKw: { min: 0.01, max: 500 },
  hostedUsdPerMillion: { min: 0, max: 10_000 },
  currencyPerUsd: { min: 1e-6, max: 1e7 },
} as const satisfies Record<string, Limit>;

export const MAX_OWN_CURVES = 24;
export const MAX_POINTS_PER_CURVE = 64;
export const MAX_LABEL_LENGTH = 80;
