import { defaultsOf } from './field-kinds';
import { FIELDS } from './fields';
import type { Scenario } from './schema';

/** The chosen model with the user's own weights. */
export const UNNAMED_FINE_TUNE = { name: 'A fine-tune' };

/** What `{}` parses to, for code that must not load the schema. */
export const DEFAULT_SCENARIO = defaultsOf(FIELDS) as Scenario;
