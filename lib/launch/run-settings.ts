import { minBy } from '../base/collections';
import { twinsOf } from '../catalog/architecture';
import { layoutOf } from '../performance/server';
import { RUN_SETTINGS } from './data';
import { type Deployment, machinesOf } from './deployment';
import type { RunSettings } from './schema';

/**
 * How this model was started in published runs of this engine, GPU and precision. They correct the bill at any GPU
 * count, so they apply unless another source measured this very set-up.
 */
export function runSettingsOf({ server, basis }: Deployment): RunSettings | undefined {
  if (basis && !RUN_SETTINGS.sourceIds.includes(basis.source)) return undefined;
  const models = twinsOf(server.model.id);
  const runs = RUN_SETTINGS.runs.filter(
    ({ model, gpu, engine, precision }) =>
      models.includes(model) && gpu === server.gpu.id && engine === server.engine.id && precision === server.precision,
  );
  const layoutIn = (run: RunSettings) => (run.isDpAttention ? 'dp-attention' : 'tensor-parallel');
  const isSameLayout = (run: RunSettings) => layoutIn(run) === layoutOf(server) && machinesOf(server) === 1;
  const nearest = minBy(runs, (run) => [
    Number(!isSameLayout(run)),
    Number(run.model !== server.model.id),
    Number(Boolean(run.isSpeculative) !== server.draftTokens > 0),
  ]);
  // Kernels that suit one layout may refuse another. The checkpoint suits all.
  return nearest && !isSameLayout(nearest) ? { ...nearest, env: {}, flags: {}, config: {} } : nearest;
}
