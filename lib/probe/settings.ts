import { z } from 'zod';
import { unique } from '../base/collections';
import { ENGINES } from '../catalog/catalog';
import { idOf, numberWithin } from '../scenario/field-schemas';
import { LIMITS } from '../scenario/limits';
import { DEFAULT_LEVEL_SECONDS, DEFAULT_STALL_SECONDS, MAX_LEVELS, PROBE_LIMITS } from './limits';

const targetSchema = z.strictObject({
  ttftMs: numberWithin(LIMITS.ttftMs).nullable().default(null),
  ttftPercentile: z.literal(['typical', 50, 90, 95, 99]).default('typical'),
  tokPerSPerUser: numberWithin(LIMITS.tokPerSPerUser).nullable().default(null),
});

const arrivalsSchema = z.strictObject({
  requestsPerS: numberWithin(PROBE_LIMITS.requestsPerS),
  /** Null allows as many as the limits do. */
  maxInFlight: numberWithin(PROBE_LIMITS.concurrency).nullable().default(null),
  /** After a miss, look for the highest rate that meets the target. */
  searches: z.boolean().default(false),
  /** Requests are the turns of so many agent sessions, and `historyShare` of each repeats its session's past. */
  sessions: z
    .strictObject({
      count: numberWithin(PROBE_LIMITS.sessions),
      historyShare: numberWithin(PROBE_LIMITS.historyShare),
      /** No history grows past this. */
      longestInputTokens: numberWithin(PROBE_LIMITS.inputTokens).optional(),
    })
    .nullable()
    .default(null),
});

export const settingsSchema = z.strictObject({
  /** The name that the server knows the model by. */
  model: z.string().trim().min(1, { error: 'is missing' }).max(500),
  engine: idOf('engine', ENGINES).nullable().default(null),
  api: z.enum(['chat', 'completions']).default('chat'),
  inputTokens: numberWithin(PROBE_LIMITS.inputTokens),
  outputTokens: numberWithin(PROBE_LIMITS.outputTokens),
  sharedPrefixShare: numberWithin(LIMITS.sharedPrefixShare).default(0),
  /** Null climbs the default levels until the server saturates. */
  concurrency: z
    .array(numberWithin(PROBE_LIMITS.concurrency))
    .min(1, { error: 'needs at least one level' })
    .max(MAX_LEVELS, { error: `takes at most ${MAX_LEVELS} levels` })
    .transform((levels) => unique(levels).sort((a, b) => a - b))
    .nullable()
    .default(null),
  /** Random arrivals, in place of the levels of concurrency. */
  arrivals: arrivalsSchema.nullable().default(null),
  /** Null grows with the load. */
  requestsPerLevel: numberWithin(PROBE_LIMITS.requestsPerLevel).nullable().default(null),
  ignoreEos: z.boolean().default(true),
  levelSeconds: numberWithin(PROBE_LIMITS.levelSeconds).default(DEFAULT_LEVEL_SECONDS),
  stallSeconds: numberWithin(PROBE_LIMITS.stallSeconds).default(DEFAULT_STALL_SECONDS),
  target: targetSchema.prefault({}),
});

/** What to measure. Where to measure it is kept apart, so that settings are safe to store and show. */
export type ProbeSettings = z.output<typeof settingsSchema>;
export type ProbeSettingsInput = z.input<typeof settingsSchema>;
export type ProbeTarget = ProbeSettings['target'];

export type ArrivalSettings = z.output<typeof arrivalsSchema>;

/** What a run is judged against. */
export type Asked = Pick<ProbeSettings, 'inputTokens' | 'outputTokens' | 'target'>;
