import { defaultsOf } from './field-kinds';
import { FIELDS } from './fields';
import type { Scenario } from './schema';

/** The id of a model that comes from the user's own `config.json`. */
export const CUSTOM_MODEL = 'custom';

/** The chosen model with the user's own weights. */
export const UNNAMED_FINE_TUNE = { name: 'A fine-tune' };

/** What `{}` parses to, for code that must not load the schema. */
export const DEFAULT_SCENARIO = defaultsOf(FIELDS) as Scenario;
