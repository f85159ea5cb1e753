import { z } from 'zod';
import { unique } from '../base/collections';
import { formatCompact, formatCount, formatNumber, formatSeconds } from '../base/format';
import { InputError } from '../base/input-error';
import { plainFault } from '../base/plain-fault';
import { ENGINES } from '../catalog/catalog';
import { idOf, numberWithin } from '../scenario/field-schemas';
import { LIMITS } from '../scenario/limits';
import { maxInFlightOf, requestsAt } from './check/arrivals';
import {
  DEFAULT_LEVEL_SECONDS,
  DEFAULT_STALL_SECONDS,
  MAX_INPUT_TOKENS_IN_FLIGHT,
  MAX_LEVELS,
  PROBE_LIMITS,
} from './limits';
import { levelsOf } from './schedule';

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

const settingsSchema = z.strictObject({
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

function assertFitsInMemory(settings: ProbeSettings): void {
  const { arrivals, inputTokens } = settings;
  const loads = arrivals
    ? [maxInFlightOf(arrivals, inputTokens)]
    : levelsOf(settings).map((level) => level.concurrency);
  const inFlight = Math.max(...loads) * inputTokens;
  if (inFlight > MAX_INPUT_TOKENS_IN_FLIGHT) {
    throw new InputError(
      `That puts ${formatCompact(inFlight)} input tokens in flight, and the limit is ${formatCompact(MAX_INPUT_TOKENS_IN_FLIGHT)}. Allow fewer requests at once.`,
    );
  }
}

function assertFitsInTime(settings: ProbeSettings, { requestsPerS }: ArrivalSettings): void {
  const requests = requestsAt(requestsPerS, settings);
  if (requests / requestsPerS >= settings.levelSeconds) {
    throw new InputError(
      `At ${formatNumber(requestsPerS)} requests/s, ${formatCount(requests, 'request')} take ${formatSeconds(requests / requestsPerS)} to arrive, and the time limit for a run is ${formatSeconds(settings.levelSeconds)}. Send fewer, or raise the rate or that limit.`,
    );
  }
}

export function parseProbeSettings(input: unknown): ProbeSettings {
  const parsed = settingsSchema.safeParse(input, { error: plainFault });
  if (!parsed.success) {
    const causes = parsed.error.issues.map(
      ({ path, message }) => `${path.findLast((key) => typeof key === 'string') ?? 'settings'}: ${message}`,
    );
    throw new InputError(unique(causes).join('; '));
  }
  assertFitsInMemory(parsed.data);
  if (parsed.data.arrivals) assertFitsInTime(parsed.data, parsed.data.arrivals);
  return parsed.data;
}
