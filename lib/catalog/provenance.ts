import provenance from '../../data/provenance.json';
import { GPUS, MODELS } from './catalog';
import type { Gpu, Model } from './schema';

const withProvenance = <Row extends Gpu | Model>(
  rows: readonly Row[],
  byId: Record<string, { source: string }>,
): readonly Row[] => rows.map((row) => ({ ...row, ...byId[row.id] }));

/** The catalogue with each row's source and notes, which the first screen does without. */
export const CITED_MODELS = withProvenance(MODELS, provenance.models);
export const CITED_GPUS = withProvenance(GPUS, provenance.gpus);
