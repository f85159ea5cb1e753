import { minBy } from '../base/collections';
import { layoutOf } from '../performance/server';
import { RUN_SETTINGS } from './data';
import { type Deployment, machinesOf } from './deployment';
import type { RunSettings } from './schema';

/** How the run behind the bill was started, where that is known and it was this engine, GPU and precision. */
export function runSettingsOf({ server, basis }: Deployment): RunSettings | undefined {
  if (!basis || !RUN_SETTINGS.sourceIds.includes(basis.source)) return undefined;
  const ours = { gpu: server.gpu.id, engine: server.engine.id, precision: server.precision };
  const isOurs = (run: typeof ours) =>
    run.gpu === ours.gpu && run.engine === ours.engine && run.precision === ours.precision;
  const runs = isOurs(basis) ? RUN_SETTINGS.runs.filter((run) => run.model === basis.model && isOurs(run)) : [];
  const layoutIn = (run: RunSettings) => (run.isDpAttention ? 'dp-attention' : 'tensor-parallel');
  const isSameLayout = (run: RunSettings) => layoutIn(run) === layoutOf(server) && machinesOf(server) === 1;
  const nearest = minBy(runs, (run) => [
    Number(!isSameLayout(run)),
    Number(Boolean(run.isSpeculative) !== server.draftTokens > 0),
  ]);
  // Kernels that suit one layout may refuse another. The checkpoint suits all.
  return nearest && !isSameLayout(nearest) ? { ...nearest, env: {}, flags: {}, config: {} } : nearest;
}
