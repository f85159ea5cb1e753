/** Result files are read whole; a GuideLLM sweep with its prompts reaches tens of megabytes. */
export const MAX_RESULT_BYTES = 250e6;
export const MAX_RUNS_PER_FILE = 5000;

export const MAX_LOG_BYTES = 20e9;
export const MAX_LOG_ROWS = 50e6;
/** The distinct days, hours or minutes in an export of totals or rates. */
export const MAX_PERIODS = 1e6;
/** One line or record of a log, which may hold a whole prompt with its images. */
export const MAX_LINE_LENGTH = 16e6;
export const MAX_METRICS_LENGTH = 50e6;

/** The time between two `/metrics` texts, or the uptime at one. */
export const SCRAPE_SECONDS = { min: 1, max: 1e9 };

/** A workbook is unpacked and read whole. */
export const MAX_WORKBOOK_BYTES = 200e6;
