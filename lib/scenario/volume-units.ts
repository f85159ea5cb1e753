/** The ways to state traffic. A scenario holds exactly one. */
export const VOLUME_UNITS = [
  'outputTokensPerMonth',
  'requestsPerDay',
  'concurrentUsers',
  'people',
  'sessions',
  'batch',
] as const;
export type VolumeUnit = (typeof VOLUME_UNITS)[number];

/** Units that come in whole numbers only. */
export const isCounted = (unit: VolumeUnit): boolean => unit !== 'outputTokensPerMonth' && unit !== 'requestsPerDay';

/** The field that holds each one's amount. */
export const AMOUNT_PATHS = {
  outputTokensPerMonth: 'traffic.outputTokensPerMonth',
  requestsPerDay: 'traffic.requestsPerDay',
  concurrentUsers: 'traffic.concurrentUsers',
  people: 'traffic.people.count',
  sessions: 'traffic.sessions.atPeak',
  batch: 'traffic.batch.requests',
} as const;

export const VOLUME_UNIT_NAMES: Record<VolumeUnit, string> = {
  outputTokensPerMonth: 'output tokens per month',
  requestsPerDay: 'requests per day',
  concurrentUsers: 'concurrent requests',
  people: 'people',
  sessions: 'agent sessions',
  batch: 'requests in one batch',
};
