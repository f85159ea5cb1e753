import { expect, it } from 'vitest';
import enginesFile from '@/data/engine-launch.json';
import recipesFile from '@/data/launch-recipes.json';
import { GPUS, MODELS } from '@/lib/catalog/catalog';
import { publishedPrecisionsOf } from '@/lib/catalog/checkpoints';
import { ENGINE_LAUNCH, RECIPES, RUN_SETTINGS } from '@/lib/launch/data';
import { launchOf } from '@/lib/launch/launch';
import { engineLaunchFileSchema, recipesFileSchema, runsFileSchema } from '@/lib/launch/schema';
import { allCurves } from '@/server/benchmarks';
import { commandOf, deployment, formsOf, GIB } from '../unit/launch/support';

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
  for (const pattern of [lossy, forBenchmarks, /VLLM_\w*FLASHINFER_MOE/])
    expect(pattern.exec(settings)?.[0]).toBeUndefined();
});

it.each([
  ['qwen3-8b', {}, '1'],
  ['minimax-m3', { gpus: 8 }, '1'],
  ['minimax-m3', { gpus: 8, attentionRanks: 8 }, '0'],
])('on AMD, sets AITER for %s with %j to %s', (model, choices, value) => {
  expect(commandOf(model, 'mi355x', choices)).toContain(`VLLM_ROCM_USE_AITER=${value} vllm`);
});

it.each([
  ['deepseek-v4-flash', 'fp4'],
  ['llama-3.3-70b', 'fp8'],
])('keeps the BF16 cache that was priced, where %s would take FP8', (model, precision) => {
  const command = commandOf(model, 'b200', { precision, kvPrecision: 'bf16', gpus: 2 });
  expect(command.match(/--kv-cache-dtype \w+/g)).toEqual(['--kv-cache-dtype bfloat16']);
});

it("chooses a recipe's Blackwell kernels only on Blackwell", () => {
  const on = (gpu) => commandOf('minimax-m3', gpu, { precision: 'fp4', gpus: 8 });
  expect(on('b200')).toContain('VLLM_FLASHINFER_ALLREDUCE_BACKEND=trtllm vllm ');
  expect(on('h200')).toMatch(/^vllm /);
});

it.each(Object.keys(ENGINE_LAUNCH.engines))(
  'writes every form for every model in %s, with no value missing',
  (engine) => {
    for (const { id, defaultPrecision, draft, totalParamsB } of MODELS) {
      const choices = {
        engine,
        gpus: totalParamsB > 1000 && engine === 'sglang' ? 16 : 8,
        precision: defaultPrecision,
        draftTokens: draft ? 2 : 0,
        offloadBytes: 2000 * GIB,
      };
      const { forms } = launchOf(
        deployment(id, 'b300', choices, { hasSessions: true, replicas: 2, parsers: ['tools', 'reasoning'] }),
      );
      const texts = Object.values(forms).map(({ text }) => text);
      expect(
        texts.map((text) => /\{\w+\}|undefined|NaN|Infinity|null/.exec(text)?.[0]),
        id,
      ).toEqual([undefined, undefined, undefined]);
    }
  },
);

it('names an image that is new enough for the model', () => {
  const tagOf = (model) => /vllm-openai:v(\S+)/.exec(formsOf(model, 'b300', { gpus: 8 }).docker.text)[1];
  expect(tagOf('qwen3-8b')).toBe(ENGINE_LAUNCH.engines.vllm.release);
  expect(tagOf('deepseek-v4.1-flash')).toBe(RECIPES.get('deepseek-v4.1-flash').leastVersion.vllm);
});
