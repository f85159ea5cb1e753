import { describe, expect, it } from 'vitest';
import { InputError } from '@/lib/base/input-error';
import { MAX_CONFIG_BYTES, readModelConfig } from '@/lib/import/model-config/read-config';
import { withOwnModel } from '@/lib/import/model-config/to-scenario';
import { withModel } from '@/lib/scenario/edit';
import { modelOf } from '@/lib/scenario/model';
import { parseScenario } from '@/lib/scenario/parse';
import { FINE_TUNE_CONFIG, SMALL_CONFIG } from '../../support/model-configs';
import { FIRST, ownCurve, planOf } from '../../support/plans';

const textOf = (changes) => JSON.stringify({ ...SMALL_CONFIG, ...changes }, null, 2);
const read = (changes) => readModelConfig(textOf(changes));

// In millions of parameters. Embeddings: 2 x 50. A layer: 1 + 0.4 + 1 of attention, and 3 x 4 of feed-forward.
describe('sizes', () => {
  it.each([
    [
      'grouped heads',
      {},
      {
        name: 'tiny-1',
        totalParamsB: 0.244,
        activeParamsB: 0.244,
        layerGroups: [{ cache: { elements: 400 } }, { width: 4000 }],
      },
    ],
    ['tied embeddings', { tie_word_embeddings: true }, { totalParamsB: 0.194 }],
    [
      'a KV head for every head',
      { num_key_value_heads: null },
      { totalParamsB: 0.26, layerGroups: [{ cache: { heads: 10 } }, {}] },
    ],
    // 100 + 10 x (2.4 + 0.008 of router + 8 or 2 experts of 12).
    [
      'experts',
      { model_type: 'mixtral', num_local_experts: 8, num_experts_per_tok: 2 },
      {
        totalParamsB: 1.0841,
        activeParamsB: 0.36408,
        layerGroups: [{}, { experts: { count: 8, perToken: 2, width: 4000 } }],
      },
    ],
    // Attention: 1.2 of queries + 0.22 down + 0.4 up + 1 out.
    [
      'latent attention',
      { model_type: 'deepseek_v3', kv_lora_rank: 200, qk_rope_head_dim: 20, qk_nope_head_dim: 100, v_head_dim: 100 },
      { totalParamsB: 0.2482, layerGroups: [{ kind: 'latent', cache: { elements: 220 } }, {}] },
    ],
    [
      'a window on every layer',
      { model_type: 'mistral', sliding_window: 1024 },
      { layerGroups: [{ layers: 10, cache: { windowTokens: 1024 } }, {}] },
    ],
    [
      'a window that is switched off',
      { model_type: 'qwen2', sliding_window: 1024 },
      { layerGroups: [{ cache: expect.not.objectContaining({ windowTokens: 1024 }) }, {}] },
    ],
    [
      'a window on five layers in six',
      { model_type: 'gemma3_text', sliding_window: 512 },
      { layerGroups: [{ layers: 9, cache: { windowTokens: 512 } }, {}, { kind: 'attention', layers: 1 }] },
    ],
    [
      'linear layers',
      {
        model_type: 'qwen3_next',
        linear_num_key_heads: 2,
        linear_num_value_heads: 4,
        linear_key_head_dim: 10,
        linear_value_head_dim: 20,
      },
      { layerGroups: [{ layers: 8, stateElements: 4 * 20 * 10 }, {}, { kind: 'attention', layers: 2 }] },
    ],
    // 100 + 2.4 + 4 x 3.22 of Mamba + 2 x 8 dense + 3 x (0.004 of router + 4 or 1 experts of 1).
    [
      'one block a layer, with two matrices in each',
      {
        ...{ model_type: 'nemotron_h', hybrid_override_pattern: 'M-M*EMEM-E' },
        ...{ mamba_num_heads: 20, mamba_head_dim: 50, ssm_state_size: 100, n_groups: 1 },
        ...{ n_routed_experts: 4, num_experts_per_tok: 1, moe_intermediate_size: 500 },
      },
      {
        totalParamsB: 0.14329,
        activeParamsB: 0.13429,
        layerGroups: [{ layers: 4, stateElements: 100_000 }, { kind: 'dense', layers: 2 }, {}, {}],
      },
    ],
    [
      'full layers with heads of their own, and no V',
      {
        ...{ model_type: 'gemma4_text', sliding_window: 512, head_dim: 100 },
        ...{ global_head_dim: 200, num_global_key_value_heads: 1, attention_k_eq_v: true },
      },
      {
        layerGroups: [
          { layers: 9, params: 2.4e6, cache: { elements: 400, heads: 2, windowTokens: 512 } },
          { kind: 'dense', layers: 10 },
          { layers: 1, params: 4.2e6, cache: { elements: 400, heads: 1 } },
        ],
      },
    ],
    [
      'compressed attention',
      {
        ...{ model_type: 'deepseek_v4', head_dim: 512, qk_rope_head_dim: 64, sliding_window: 128 },
        ...{ q_lora_rank: 100, o_lora_rank: 100, o_groups: 2, index_head_dim: 128, index_topk: 512 },
        compress_ratios: [0, 4, 128, 4, 128, 4, 128, 4, 128, 4, 0],
      },
      {
        layerGroups: [
          { layers: 10, cache: { windowTokens: 128, bytes: { fp8: 584 } } },
          { kind: 'dense' },
          { layers: 5, cache: { tokensPerEntry: 4, readTokens: 2048 } },
          { kind: 'indexer', layers: 5, cache: { tokensPerEntry: 4, bytes: { fp8: 132 } } },
          { layers: 4, cache: { tokensPerEntry: 128 } },
        ],
      },
    ],
    // Five layers keep their attention, and each is 1,024 wide: 100 + 5 x 2.4 + 10 x 3.072.
    [
      'pruned layers',
      {
        model_type: 'nemotron-nas',
        block_configs: Array.from({ length: 10 }, (_, layer) => ({
          attention: { n_heads_in_group: layer % 2 ? 5 : null },
          ffn: { ffn_mult: 1.5 },
        })),
      },
      { totalParamsB: 0.14272, layerGroups: [{ width: 1024 }, { kind: 'attention', layers: 5 }] },
    ],
    // Attention: 1 of queries + 0.2 down + 0.4 up + 1 out. The indexer: 0.2 of queries + 0.102.
    [
      'latent attention without position, and pooled index keys',
      {
        ...{ model_type: 'glm5_next', mla_use_nope: true, kv_lora_rank: 200, qk_rope_head_dim: 0 },
        ...{
          qk_nope_head_dim: 100,
          v_head_dim: 100,
          index_topk: 64,
          index_head_dim: 100,
          index_n_heads: 2,
          index_kpool: 4,
        },
      },
      {
        totalParamsB: 0.24902,
        layerGroups: [{ cache: { elements: 200 } }, { indexHeads: 2, cache: { tokensPerEntry: 4 } }, {}],
      },
    ],
    // A gate adds 1 to each layer, and the table 500, which no token reads whole.
    [
      'an n-gram table',
      {
        model_type: 'qwen4_exp',
        full_attention_interval: 1,
        ple_layer_ids: [2],
        ngram_vocab_size_base: 1e6,
        ple_embed_dim: 500,
      },
      { totalParamsB: 0.754, activeParamsB: 0.254 },
    ],
    ['gated attention', { model_type: 'muse_glimmer_text' }, { totalParamsB: 0.254 }],
    [
      'compressed entries that later layers share',
      {
        ...{ model_type: 'deepseek_v41', head_dim: 512, qk_rope_head_dim: 64, sliding_window: 128 },
        ...{ q_lora_rank: 100, o_lora_rank: 100, o_groups: 2, index_head_dim: 128, index_topk: 512 },
        ...{ compress_ratios: [0, 2, 2, 2, 2, 2, 1, 1, 1, 1], kv_source_layer_ids: [1, 3, 6] },
        ...{ engram_layer_ids: [9], engram_num_embeddings: [1e6], engram_head_dim: 256 },
        quantization_config: { quant_method: 'fp8', weight_block_size: [32, 32] },
      },
      {
        storedBytes: { tables: 1 },
        blockSizes: { fp8: 32 },
        layerGroups: [
          { layers: 10, cache: { windowTokens: 128 } },
          { kind: 'dense', layers: 9 },
          { kind: 'latent', layers: 2, cache: { tokensPerEntry: 2, readTokens: 1024 } },
          { kind: 'indexer', layers: 2 },
          { kind: 'latent', layers: 1, cache: { tokensPerEntry: 1, readTokens: 512 } },
          { kind: 'indexer', layers: 1 },
          { layers: 1, tableParams: 256e6 },
        ],
      },
    ],
    [
      'a built-in draft head',
      { mtp_num_hidden_layers: 1 },
      { totalParamsB: 0.244, draft: { from: 'built-in', method: 'mtp' } },
    ],
    [
      'an unlisted family with only the usual fields',
      { model_type: 'new', hidden_act: 'silu' },
      { totalParamsB: 0.244 },
    ],
    [
      'a context stretched by YaRN',
      { rope_scaling: { type: 'yarn', factor: 4, original_max_position_embeddings: 8192 } },
      { maxContextTokens: 32_768 },
    ],
  ])('%s', (_, changes, model) => {
    expect(read(changes).model).toMatchObject(model);
  });

  it('the language model inside a text_config', () => {
    const { model, notes } = readModelConfig(
      JSON.stringify({ model_type: 'llava', text_config: SMALL_CONFIG, vision_config: {} }),
    );
    expect(model).toMatchObject({ totalParamsB: 0.244, hasVisionEncoder: true });
    expect(notes.at(-1)).toContain('vision encoder');
  });
});

const group = (type, num_bits, targets = ['Linear']) => ({ weights: { type, num_bits }, targets });
const AWQ = { quant_method: 'awq', bits: 4, group_size: 128 };
const INT4 = 0.5 + 2.5 / 128;
// Attention is a sixth of each layer's weights.
const mean = (attention, feedForward) => (attention + 5 * feedForward) / 6;

it.each([
  [{ quant_method: 'modelopt', quant_algo: 'NVFP4' }, 'fp4', 0.5625],
  [AWQ, 'int4', INT4],
  [{ quant_method: 'bitsandbytes', load_in_4bit: true }, 'int4', INT4],
  [{ ...AWQ, modules_to_not_convert: ['self_attn', 'gate', 'mtp.layers.0.mlp'] }, 'int4', mean(2, INT4)],
  [{ ...AWQ, dynamic: { '-:.*attn.*': {} } }, 'int4', mean(2, INT4)],
  [{ ...AWQ, dynamic: { '+:.*attn.*': { bits: 8, group_size: -1 } } }, 'int4', mean(1, INT4)],
  [{ quant_method: 'fp8', ignored_layers: ['model.layers.1'] }, 'fp8', 1.1],
  [{ config_groups: { a: group('float', 8) }, ignore: ['re:model\\.layers\\.[0-4]\\..*'] }, 'fp8', 1.5],
  [{ quant_algo: 'NVFP4', exclude_modules: ['*.self_attn*'] }, 'fp4', mean(2, 0.5625)],
  [{ config_groups: { a: group('float', 8, ['re:.*attn']), b: group('float', 4) } }, 'fp4', mean(1, 0.5625)],
  [{ quant_algo: 'MIXED_PRECISION', quantized_layers: { 'layers.0.mlp': { quant_algo: 'FP8' } } }, 'fp8', 2 - 1 / 12],
  [{ config_groups: { a: group('int', 8) } }, 'bf16', 1 + 2.5 / 128],
  [{ config_groups: { a: { weights: { num_bits: 4, group_size: 32, symmetric: true } } } }, 'int4', 0.5625],
  [{ quant_method: 'new' }, 'bf16', 2],
])('sizes the quantisation %j as stored', (quantization_config, precision, bytes) => {
  const { model } = read({ quantization_config });
  expect(model.defaultPrecision).toBe(precision);
  expect(model.storedBytes).toMatchObject({ otherLayers: expect.closeTo(bytes, 2), embeddings: 2 });
});

it.each([
  [AWQ, { int4: 128 }],
  [{ ...AWQ, group_size: -1 }, undefined],
  [{ quant_method: 'bitsandbytes', load_in_4bit: true }, undefined],
  [{ quant_method: 'fp8', weight_block_size: [128, 128] }, { fp8: 128 }],
  [{ config_groups: { a: { weights: { type: 'float', num_bits: 8, block_structure: [64, 64] } } } }, { fp8: 64 }],
  [{ quant_method: 'fp8' }, undefined],
])('finds the blocks of the quantisation %j', (quantization_config, blockSizes) => {
  expect(read({ quantization_config }).model.blockSizes).toEqual(blockSizes);
});

it('finds the quantised experts of an unknown family under any usual name', () => {
  const { model } = read({
    ...{ model_type: 'new', hidden_act: 'silu', num_experts: 8, num_experts_per_tok: 2 },
    quantization_config: { config_groups: { a: group('float', 4, ['re:.*block_sparse_moe.experts.*']) } },
  });
  expect(model.storedBytes).toMatchObject({ precision: 'fp4', experts: 0.5625, otherLayers: 2 });
});

it("sizes MLX's quantisation, which takes in the embeddings", () => {
  const { model, notes } = read({ quantization: { bits: 4, group_size: 64 } });
  expect(model.storedBytes).toMatchObject({ precision: 'int4', otherLayers: 0.5625, embeddings: 0.5625 });
  expect(notes.at(-1)).toContain('Apple');
});

it.each([
  ['in a code fence', `\`\`\`json\n${textOf()}\n\`\`\``],
  ['with a byte order mark and Windows line ends', `\ufeff${textOf().replaceAll('\n', '\r\n')}`],
  ['with no-break spaces', textOf().replaceAll(' ', '\u00a0')],
  ["with Python's Infinity", textOf({ limits: 0 }).replace('"limits": 0', '"limits": [-Infinity, Infinity, NaN]')],
  ['with comments and a trailing comma', textOf().replace(/\n}$/, ', // the end\n}')],
  ['with a number in quotes', textOf({ hidden_size: '1000' })],
])('reads a config %s', (_, text) => {
  expect(readModelConfig(text)).toEqual(read());
});

it.each([
  [textOf({ model_type: 'bert', architectures: ['BertModel'] }), /cannot size.*"BertModel"/],
  [textOf({ model_type: 'new', hidden_act: 'silu', zero_expert_num: 8 }), /cannot size.*"zero_expert_num"/],
  [textOf({ layer_types: Array(10).fill('conv') }), /cannot size.*"conv"/],
  [textOf({ layer_types: Array(7).fill('full_attention') }), /lists 7 layers/],
  [textOf({ quantization_config: { ...AWQ, ignore: ['re:(x'] } }), /cannot follow/],
  [textOf({ hidden_size: undefined }), /lacks "hidden_size"/],
  [textOf({ num_hidden_layers: 1e9 }), /num_hidden_layers.*up to 1000/],
  [textOf({ num_experts: 2, num_experts_per_tok: 4 }), /more than the 2 experts/],
  ['{"peft_type": "LORA", "base_model_name_or_path": "acme/base"}', /adapter.*"acme\/base"/],
  ['{"temperature": 0.6}', /no "model_type"/],
  ['[]', /one JSON object/],
  [textOf().slice(0, 80), /not JSON/],
  [' '.repeat(MAX_CONFIG_BYTES + 1), /too large/],
])('refuses bad config %# with the cause', (text, cause) => {
  expect(() => readModelConfig(text)).toThrow(InputError);
  expect(() => readModelConfig(text)).toThrow(cause);
});

describe('in a scenario', () => {
  const opening = parseScenario(FIRST);

  it('a fine-tune costs what its base model does, with a word on LoRA', () => {
    const reading = readModelConfig(JSON.stringify(FINE_TUNE_CONFIG));
    const scenario = withOwnModel(opening, reading);
    expect(scenario).toMatchObject({ model: 'llama-3.3-70b', fineTune: { name: 'support-bot' }, precision: 'fp8' });
    expect(reading.notes[0]).toMatch(/LoRA.*not measured/);
    const { key, capacityTokPerS, bill } = planOf(FIRST).verdict.option;
    expect(planOf(scenario).verdict.option).toMatchObject({ key, capacityTokPerS, bill });
    expect(scenario.checkpoint.storedBytes.precision).toBe('fp8');
  });

  const STOCK = { ...FINE_TUNE_CONFIG, _name_or_path: undefined, vocab_size: 128_256 };
  const withConfig = (changes) =>
    parseScenario(withOwnModel(opening, readModelConfig(JSON.stringify({ ...STOCK, ...changes }))));

  it.each([
    [{}, null],
    [{ _name_or_path: 'meta-llama/Llama-3.3-70B-Instruct' }, null],
    [{ _name_or_path: 'acme/Llama-3.3-70B-support' }, { name: 'Llama-3.3-70B-support' }],
    [{ max_position_embeddings: 262_144 }, null],
    [{ vocab_size: 128_260 }, { name: 'Your 70.6B model' }],
  ])('a stock config with %j has the fine-tune %j', (changes, fineTune) => {
    expect(withConfig(changes).fineTune).toEqual(fineTune);
  });

  it('a config keeps its own context and size, until another model is chosen', () => {
    const quantization_config = { quant_method: 'fp8', ignored_layers: ['self_attn'] };
    const scenario = withConfig({ max_position_embeddings: 1024, quantization_config });
    expect(modelOf(scenario)).toMatchObject({ maxContextTokens: 1024, storedBytes: { otherLayers: 1.176 } });
    expect(modelOf(withModel(scenario, scenario.model)).maxContextTokens).toBe(131_072);
    expect(planOf(withConfig({})).verdict.option).not.toBeNull();
    expect(planOf(withConfig({ max_position_embeddings: 1024 })).ruledOut.map(({ code }) => code)).toContain(
      'context-too-long',
    );
    expect(withConfig({}).checkpoint).toBeUndefined();
  });

  it('a config has the draft head, encoder and blocks that it states, whatever its twin has', () => {
    expect(modelOf(withConfig({ vision_config: {} })).hasVisionEncoder).toBe(true);
    expect(modelOf(withConfig({ num_nextn_predict_layers: 1 })).draft).toEqual({ from: 'built-in', method: 'mtp' });
    expect(modelOf(withConfig({ quantization_config: { ...AWQ, group_size: 64 } })).blockSizes).toEqual({ int4: 64 });
    expect(modelOf(parseScenario({ model: 'deepseek-r1', checkpoint: { draft: null } })).draft).toBeUndefined();
  });

  const [attention, dense] = read().model.layerGroups;
  it.each([
    [{ layers: 9 }, /layerGroups.*9 layers/],
    [{ activeParamsB: 1 }, /activeParamsB/],
    [{ totalParamsB: 1 }, /totalParamsB/],
    [{ layerGroups: [dense] }, /no layer with a cache/],
    [{ layerGroups: [attention, { ...dense, kind: 'experts' }] }, /must give "experts"/],
    [{ layerGroups: [attention, { ...dense, kind: 'experts', experts: { count: 8, perToken: 9 } }] }, /more experts/],
  ])('refuses a custom model with %j', (changes, cause) => {
    expect(() => parseScenario({ model: 'custom', customModel: { ...read().model, ...changes } })).toThrow(cause);
  });

  it('a new architecture is estimated, and ranks no engine', () => {
    const { verdict, options } = planOf(withOwnModel(opening, read()));
    expect(verdict.confidence).toBe('unranked');
    expect(new Set(options.map(({ evidence }) => evidence))).toEqual(new Set(['estimated']));
  });

  it('runs of one custom model never price another', () => {
    const curves = [ownCurve('vllm', [[1, 50]], { model: 'custom' }), ownCurve('vllm', [[1, 40]])];
    const measured = parseScenario({ ...withOwnModel(opening, read()), curves });
    expect(withOwnModel(measured, read({ _name_or_path: 'tiny-2' })).curves).toHaveLength(2);
    expect(withOwnModel(measured, read({ num_hidden_layers: 20 })).curves).toMatchObject([{ model: 'llama-3.3-70b' }]);
  });
});
