import { describe, expect, it } from 'vitest';
import { InputError } from '@/lib/base/input-error';
import { MAX_CONFIG_BYTES, readModelConfig } from '@/lib/import/model-config/read-config';
import { withOwnModel } from '@/lib/import/model-config/to-scenario';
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
      { name: 'tiny-1', totalParamsB: 0.244, activeParamsB: 0.244, kvElementsPerTokenPerLayer: 400 },
    ],
    ['tied embeddings', { tie_word_embeddings: true }, { totalParamsB: 0.194 }],
    ['a KV head for every head', { num_key_value_heads: null }, { totalParamsB: 0.26, kvHeads: 10 }],
    // 100 + 10 x (2.4 + 0.008 of router + 8 or 2 experts of 12).
    [
      'experts',
      { model_type: 'mixtral', num_local_experts: 8, num_experts_per_tok: 2 },
      { totalParamsB: 1.0841, activeParamsB: 0.36408 },
    ],
    // Attention: 1.2 of queries + 0.22 down + 0.4 up + 1 out.
    [
      'latent attention',
      { model_type: 'deepseek_v3', kv_lora_rank: 200, qk_rope_head_dim: 20, qk_nope_head_dim: 100, v_head_dim: 100 },
      { attentionKind: 'MLA', totalParamsB: 0.2482, kvElementsPerTokenPerLayer: 220 },
    ],
    [
      'a window on every layer',
      { model_type: 'mistral', sliding_window: 1024 },
      { windowedLayers: 10, windowTokens: 1024 },
    ],
    ['a window that is switched off', { model_type: 'qwen2', sliding_window: 1024 }, { windowedLayers: 0 }],
    [
      'a window on five layers in six',
      { model_type: 'gemma3_text', sliding_window: 512 },
      { windowedLayers: 9, fullAttentionLayers: 1 },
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
      { linearLayers: 8, fullAttentionLayers: 2, linearStateElementsPerRequest: 8 * 4 * 20 * 10 },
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
    expect(model.totalParamsB).toBe(0.244);
    expect(notes.at(-1)).toContain('vision encoder');
  });
});

const groupsOf = (...formats) => ({
  config_groups: Object.fromEntries(formats.map(([type, num_bits], index) => [index, { weights: { type, num_bits } }])),
});

it.each([
  [undefined, 'bf16', /names no quantisation/],
  [{ quant_method: 'modelopt', quant_algo: 'NVFP4' }, 'fp4', /estimates/],
  [{ quant_method: 'awq', bits: 4 }, 'int4', /estimates/],
  [{ quant_method: 'bitsandbytes', load_in_4bit: true }, 'int4', /estimates/],
  [groupsOf(['float', 8]), 'fp8', /estimates/],
  [groupsOf(['int', 8]), 'bf16', /Choose the nearest precision/],
  [groupsOf(['float', 8], ['float', 4]), 'bf16', /Choose the nearest precision/],
])('takes the quantisation %j as %s', (quantization_config, precision, lastNote) => {
  const { model, notes } = read({ quantization_config });
  expect(model.defaultPrecision).toBe(precision);
  expect(notes.at(-1)).toMatch(lastNote);
});

it.each([
  ['in a code fence', `\`\`\`json\n${textOf()}\n\`\`\``],
  ['with a byte order mark and Windows line ends', `\ufeff${textOf().replaceAll('\n', '\r\n')}`],
  ['with no-break spaces', textOf().replaceAll(' ', '\u00a0')],
  ["with Python's Infinity", textOf({ limits: 0 }).replace('"limits": 0', '"limits": [-Infinity, Infinity, NaN]')],
  ['with a number in quotes', textOf({ hidden_size: '1000' })],
])('reads a config %s', (_, text) => {
  expect(readModelConfig(text)).toEqual(read());
});

it.each([
  [
    textOf({ model_type: 'nemotron_h', architectures: ['NemotronHForCausalLM'] }),
    /cannot size.*"NemotronHForCausalLM"/,
  ],
  [textOf({ layer_types: Array(10).fill('mamba') }), /cannot size.*"mamba"/],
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
    expect(planOf(scenario).verdict.option).toEqual(planOf(FIRST).verdict.option);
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
