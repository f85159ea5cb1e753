import { expect, it } from 'vitest';
import enginesFile from '@/data/engine-launch.json';
import recipesFile from '@/data/launch-recipes.json';
import { GPUS, MODELS } from '@/lib/catalog/catalog';
import { publishedPrecisionsOf } from '@/lib/catalog/checkpoints';
import { ENGINE_LAUNCH, RECIPES } from '@/lib/catalog/launch';
import { engineLaunchFileSchema, recipesFileSchema } from '@/lib/catalog/launch-schema';
import { allCurves } from '@/server/benchmarks';

it('has valid launch data', () => {
  expect(engineLaunchFileSchema.parse(enginesFile)).toEqual(enginesFile);
  expect(recipesFileSchema.parse(recipesFile)).toEqual(recipesFile);
});

it('has a recipe for every model, and a summary that agrees with it', () => {
  const ownerOf = (id) => id.split('/')[0];
  for (const model of MODELS) {
    const { checkpoints } = RECIPES.get(model.id);
    const isMakersFp8 = ({ id, precision }) => precision === 'fp8' && ownerOf(id) === ownerOf(model.huggingFaceId);
    expect(new Set(publishedPrecisionsOf(model)), model.id).toEqual(new Set(checkpoints.map((each) => each.precision)));
    if (checkpoints.some(isMakersFp8)) expect(model.defaultPrecision, model.id).not.toBe('bf16');
  }
});

it('knows the generation of every NVIDIA GPU, which decides the checkpoints that it loads', () => {
  expect(GPUS.filter((gpu) => (gpu.vendor === 'NVIDIA') !== 'computeCapability' in gpu)).toEqual([]);
});

it('links to the recipes of every orchestrator that was measured', () => {
  const measured = allCurves().flatMap((curve) => curve.disaggregated?.orchestrator ?? []);
  expect(measured.filter((id) => !ENGINE_LAUNCH.orchestrators[id])).toEqual([]);
});
