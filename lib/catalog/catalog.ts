import engineRows from '../../data/engines.json';
import gpuRows from '../../data/gpus.json';
import modelRows from '../../data/models.json';
import sourceRows from '../../data/sources.json';
import { InputError } from '../base/input-error';
import type { Engine, Gpu, Model, Source } from './schema';

/** Citations and notes stay out of the first page load. `provenance.ts` puts them back. */
const cited = <Row>(row: Row) => ({ ...row, source: 'data/provenance.json' });

// The unit tests check these files against their schemas, which keeps zod out of the first page load.
export const ENGINES = engineRows as readonly Engine[];
export const GPUS = gpuRows.map(cited) as readonly Gpu[];
export const MODELS = modelRows.map(cited) as readonly Model[];
export const SOURCES = sourceRows as readonly Omit<Source, 'method' | 'caveats'>[];

export function unknownIdMessage(kind: string, id: string, rows: readonly { id: string }[]): string {
  return `unknown ${kind} ${JSON.stringify(id.slice(0, 80))}. Choose from ${rows.map((row) => row.id).join(', ')}`;
}

function lookup<Row extends { id: string }>(kind: string, rows: readonly Row[]): (id: string) => Row {
  const byId = new Map(rows.map((row) => [row.id, row]));
  return (id) => {
    const row = byId.get(id);
    if (!row) throw new InputError(unknownIdMessage(kind, id, rows));
    return row;
  };
}

export const engineById = lookup('engine', ENGINES);
export const gpuById = lookup('GPU', GPUS);
export const modelById = lookup('model', MODELS);
export const sourceById = lookup('source', SOURCES);
