/** One benchmark run at one load, as `import` and `probe` both report it. Unknown is null, never 0. */
export interface Run {
  /** The cap on requests in flight that the run was given. */
  concurrency: number | null;
  /** Requests really in flight, measured or inferred. */
  meanConcurrency: number | null;
  /** Means per successful request. */
  inputTokens: number | null;
  outputTokens: number | null;
  /** Output tokens alone, for the whole server. */
  outputTokPerS: number | null;
  ttftMeanMs: number | null;
  ttftP50Ms: number | null;
  ttftP95Ms: number | null;
  ttftP99Ms: number | null;
  tpotP50Ms: number | null;
  completed: number | null;
  failed: number | null;
}

/** A run that lost more of its requests than this is no evidence of capacity. */
export const MAX_FAILED_SHARE = 0.05;

/** The `format` field of a probe's result file. */
export const PROBE_FORMAT = 'tokenbill-probe';
