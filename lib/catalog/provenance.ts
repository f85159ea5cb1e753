import provenance from '../../data/provenance.json';
import { GPUS, MODELS, SOURCES } from './catalog';
import type { Gpu, Model, Source } from './schema';

const withProvenance = <Row extends { id: string }, Notes>(rows: readonly Row[], byId: Record<string, Notes>) =>
  rows.map((row) => ({ ...row, ...(byId[row.id] as Notes) }));

/** The catalogue with each row's source and notes, which the first screen does without. */
export const CITED_MODELS: readonly Model[] = withProvenance(MODELS, provenance.models);
export const CITED_GPUS: readonly Gpu[] = withProvenance(GPUS, provenance.gpus);
export const CITED_SOURCES: readonly Source[] = withProvenance(SOURCES, provenance.sources);
