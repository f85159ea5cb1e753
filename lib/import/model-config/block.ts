import type { LayerGroup } from '../../catalog/schema';
import type { MODULE_NAMES } from './architectures';

/** One weight matrix, or the same one of every routed expert. */
export interface Matrix {
  module: keyof typeof MODULE_NAMES;
  /** Its name in the module, with `|` between the names that checkpoints use. Null if it is never quantised. */
  name: string | null;
  params: number;
}

/** One part of one layer. */
export interface Block extends Omit<LayerGroup, 'layers' | 'params' | 'routedParams'> {
  matrices: Matrix[];
}

export const matricesOf = (module: Matrix['module'], paramsByName: Record<string, number>): Matrix[] =>
  Object.entries(paramsByName).map(([name, params]) => ({ module, name, params }));
