import { expect, it } from 'vitest';
import enginesFile from '@/data/engine-launch.json';
import recipesFile from '@/data/launch-recipes.json';
import { GPUS, MODELS } from '@/lib/catalog/catalog';
import { publishedPrecisionsOf } from '@/lib/catalog/checkpoints';
import { ENGINE_LAUNCH, RECIPES, RUN_SETTINGS } from '@/lib/launch/data';
import { engineLaunchFileSchema, recipesFileSchema, runsFileSchema } from '@/lib/launch/schema';
import { allCurves } from '@/server/benchmarks';

it('has valid launch data', () => {
  expect(engineLaunchFileSchema.parse(enginesFile)).toEqual(enginesFile);
  expect(recipesFileSchema.parse(recipesFile)).toEqual(recipesFile);
  expect(runsFileSchema.parse(RUN_SETTINGS)).toEqual(RUN_SETTINGS);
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

it("has each run's checkpoint in its model's recipe", () => {
  const isListed = ({ model, checkpoint }) => RECIPES.get(model).checkpoints.some(({ id }) => id === checkpoint);
  expect(RUN_SETTINGS.runs.filter((run) => !isListed(run))).toEqual([]);
});

it('carries no setting that is lossy, removed upstream or only for benchmarks', () => {
  const lossy = /QUICK_REDUCE|low_precision|ssm.dtype|fp4.indexer|FP4_ACTS|MXFP4_INTERMEDIATE/i;
  const forBenchmarks = /radix|no-enable-prefix|block_reuse|stream.interval|SIMULATE|FORCE_NUM|OVERRIDE_LAYER/i;
  const settings = JSON.stringify([RUN_SETTINGS.runs, recipesFile.models, enginesFile.engines]);
  for (const pattern of [lossy, forBenchmarks, /VLLM_\w*FLASHINFER_MOE/]) expect(pattern.exec(settings)?.[0]).toBeUndefined();
});
