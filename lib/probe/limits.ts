import type { Limit } from '../scenario/limits';

/** The schema, the command line and the page all read these, so they refuse the same values. */
export const PROBE_LIMITS = {
  concurrency: { min: 1, max: 1024, whole: true },
  requestsPerLevel: { min: 1, max: 20_000, whole: true },
  requestsPerS: { min: 0.001, max: 2000 },
  sessions: { min: 1, max: 5000, whole: true },
  historyShare: { min: 0, max: 0.999 },
  inputTokens: { min: 1, max: 1_000_000, whole: true },
  outputTokens: { min: 1, max: 100_000, whole: true },
  levelSeconds: { min: 1, max: 3600 },
  stallSeconds: { min: 0.1, max: 600 },
} as const satisfies Record<string, Limit>;

export const DEFAULT_LEVEL_SECONDS = 600;
export const DEFAULT_STALL_SECONDS = 30;

export const MAX_LEVELS = 16;
export const MAX_PROBE_SECONDS = 2 * 3600;
export const MAX_SIMULTANEOUS_PROBES = 2;
/** Every prompt in flight is held in memory. */
export const MAX_INPUT_TOKENS_IN_FLIGHT = 40_000_000;

export const MAX_LINE_CHARACTERS = 256 * 1024;
/** For replies that are read whole: model lists and errors. */
export const MAX_DOCUMENT_BYTES = 2 * 1024 * 1024;
/** Engines wrap a token in about 250 bytes of JSON. */
export const maxStreamBytes = (outputTokens: number): number => MAX_DOCUMENT_BYTES + 4096 * outputTokens;

/** A first token also waits for the queue and the prefill, so it gets this many times the stall limit. */
export const FIRST_TOKEN_PATIENCE = 4;
