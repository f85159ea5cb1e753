import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { launchCommandOf, launchOf } from '@/lib/launch/launch';
import { kvPoolTokens, requestsThatFit } from '@/lib/performance/memory';
import { kvPoolBytes, memoryFractionOf } from '@/lib/performance/pool';
import { serverObstacle } from '@/lib/performance/support';
import { describeGap } from '@/lib/wording/launch';
import { planOf } from '../../support/plans';
import { commandOf, deployment, GIB, notesOf, shape } from './support';

const numberAfter = (flag, command) => Number(command.split(`${flag} `)[1].split(/\s/)[0]);
const R1 = { precision: 'fp8', gpus: 8 };

it.each([
  [
    'vllm',
    'vllm serve Qwen/Qwen3-8B-FP8 --tensor-parallel-size 2 --kv-cache-dtype fp8 --max-model-len 32768 --max-num-seqs 128 --gpu-memory-utilization % --host 127.0.0.1 --port 8000',
  ],
  [
    'sglang',
    'sglang serve --model-path Qwen/Qwen3-8B-FP8 --tp-size 2 --kv-cache-dtype fp8_e4m3 --context-length 32768 --max-running-requests 128 --cuda-graph-max-bs 128 --mem-fraction-static % --host 127.0.0.1 --port 8000',
  ],
  [
    'trtllm',
    `cat > server.yaml <<'EOF'
kv_cache_config:
  dtype: fp8
  free_gpu_memory_fraction: %
cuda_graph_config:
  enable_padding: true
  max_batch_size: 128
EOF
trtllm-serve Qwen/Qwen3-8B-FP8 --tp_size 2 --max_seq_len 32768 --max_batch_size 128 --enable_chunked_prefill --config server.yaml --host 127.0.0.1 --port 8000`,
  ],
])('starts %s with the memory that was planned', (engine, command) => {
  const planned = deployment('qwen3-8b', 'h200', { engine, precision: 'fp8', gpus: 2 });
  expect(launchOf(planned).forms.shell.text).toBe(command.replace('%', memoryFractionOf(planned.server)));
});

it('moves with each field of a server that moves the bill', () => {
  // The GPU is where a command is run, and a split server has no command.
  const VALUES = {
    engine: ['vllm', 'sglang', 'trtllm'],
    gpus: [4, 8, 16],
    precision: ['fp8', 'fp4'],
    kvPrecision: ['bf16', 'fp8'],
    attentionRanks: [1, 4, 8],
    contextRanks: [1, 2, 4],
    pipelineStages: [1, 2],
    draftTokens: [0, 1, 3],
    offloadBytes: [0, 1600 * GIB, 3200 * GIB],
    memoryFraction: [0.8, 0.85],
  };
  const { model, gpu, gpusPerReplica, ...fields } = deployment('deepseek-r1', 'b300').server;
  expect(Object.keys(VALUES)).toEqual(expect.arrayContaining(Object.keys(fields)));

  const anyChoices = fc.record(
    Object.fromEntries(Object.entries(VALUES).map(([name, all]) => [name, fc.constantFrom(...all)])),
  );
  const anyPlace = fc.tuple(
    fc.constantFrom('deepseek-r1', 'qwen3.5-397b-a17b', 'glm-5', 'gpt-oss-120b'),
    fc.constantFrom('b300', 'mi355x'),
  );
  const moved = new Set();
  const holds = (place, choices) => {
    const runs = (each) => {
      const { server } = deployment(...place, each);
      return !serverObstacle(server) && kvPoolBytes(server) > 0;
    };
    fc.pre(runs(choices));
    for (const [name, values] of Object.entries(VALUES)) {
      const variants = values.map((value) => ({ ...choices, [name]: value })).filter(runs);
      expect(new Set(variants.map((each) => commandOf(...place, each))).size, name).toBe(variants.length);
      if (variants.length > 1) moved.add(name);
    }
  };
  fc.assert(fc.property(anyPlace, anyChoices, holds), { numRuns: 60 });
  expect(moved).toEqual(new Set(Object.keys(VALUES)));
});

describe('the layout', () => {
  it.each([
    ['vllm', { attentionRanks: 8 }, /-size 1 --data-parallel-size 8 --enable-expert-parallel .*--max-num-seqs 16 /],
    [
      'sglang',
      { attentionRanks: 8 },
      /--tp-size 8 --dp-size 8 --enable-dp-attention --ep-size 8 .*requests 128 --cuda-graph-max-bs 16 /,
    ],
    ['trtllm', { attentionRanks: 8 }, /enable_attention_dp: true.*--tp_size 8 --ep_size 8 .*--max_batch_size 16 /s],
    ['vllm', { contextRanks: 8 }, /--tensor-parallel-size 8 --decode-context-parallel-size 8 /],
    ['vllm', { pipelineStages: 2 }, /--tensor-parallel-size 4 --pipeline-parallel-size 2 /],
    ['sglang', { pipelineStages: 2 }, /--tp-size 4 --pp-size 2 /],
  ])('of %s with %j', (engine, layout, flags) => {
    expect(commandOf('deepseek-r1', 'b200', { ...R1, engine, ...layout })).toMatch(flags);
  });

  it.each([
    [4, false],
    [8, true],
  ])('spreads whole FP8 experts of MiniMax-M2.5 over %i GPUs: %s', (gpus, isSpread) => {
    expect(commandOf('minimax-m2.5', 'h200', { precision: 'fp8', gpus }).includes('--enable-expert-parallel')).toBe(
      isSpread,
    );
  });

  it('says when the engine has no setting for what was priced', () => {
    const choices = { ...R1, engine: 'trtllm' };
    expect(notesOf('deepseek-r1', 'b200', { ...choices, contextRanks: 8 })).toContain('assumes context parallelism');
    expect(notesOf('deepseek-r1', 'b200', choices)).not.toContain('The bill assumes');
  });
});

it.each([
  ['deepseek-r1', 'vllm', `--speculative-config '{"method":"mtp","num_speculative_tokens":3}'`],
  [
    'deepseek-r1',
    'sglang',
    'EAGLE --speculative-num-steps 3 --speculative-eagle-topk 1 --speculative-num-draft-tokens 4',
  ],
  ['deepseek-r1', 'trtllm', 'speculative_config:\n  decoding_type: MTP\n  max_draft_len: 3\n'],
  ['gpt-oss-120b', 'vllm', '"num_speculative_tokens":3,"model":"nvidia/gpt-oss-120b-Eagle3-v3"}'],
  ['gpt-oss-120b', 'sglang', '--speculative-draft-model-path nvidia/gpt-oss-120b-Eagle3-v3'],
])('drafts three tokens for %s in %s', (model, engine, settings) => {
  expect(commandOf(model, 'b200', { ...R1, engine, draftTokens: 3 })).toContain(settings);
});

it.each([
  ['vllm', 1, '--kv-offloading-size 1600 '],
  ['vllm', 8, '--kv-offloading-size 200 '],
  // 200 GiB a GPU are 214.7 GB.
  ['sglang', 1, '--enable-hierarchical-cache --hicache-size 214 '],
  ['trtllm', 1, `host_cache_size: ${200 * GIB}\n`],
])('gives %s with %i ranks its offload, in its own unit', (engine, attentionRanks, settings) => {
  expect(commandOf('deepseek-r1', 'b200', { ...R1, engine, attentionRanks, offloadBytes: 1600 * GIB })).toContain(
    settings,
  );
});

it("gives SGLang a ratio for a model's several pools", () => {
  const choices = { ...R1, engine: 'sglang' };
  const offloadBytes = 2.501 * kvPoolBytes(deployment('qwen3.5-397b-a17b', 'h200', choices).server);
  expect(commandOf('qwen3.5-397b-a17b', 'h200', { ...choices, offloadBytes })).toContain('cache --hicache-ratio 2.5 ');
});

it.each([
  ['vllm', '--enable-prefix-caching'],
  ['trtllm', 'mamba_state_config'],
])("turns on %s's prefix cache for a hybrid model where the plan counts on it", (engine, setting) => {
  const has = (more) => commandOf('qwen3.5-27b', 'h200', { engine }, more).includes(setting);
  expect([has({}), has({ workload: shape(1000, 200, 0.5) }), has({ hasSessions: true })]).toEqual([false, true, true]);
});

it('skips the vision encoder only in the engine that can', () => {
  const skips = (model, engine) => commandOf(model, 'h200', { engine }).includes('--language-model-only');
  expect([skips('qwen3.5-27b', 'vllm'), skips('qwen3.5-27b', 'sglang'), skips('qwen3-8b', 'vllm')]).toEqual([
    true,
    false,
    false,
  ]);
});

describe('the batch', () => {
  it.each([
    [4, 36],
    [96, 192],
    [1000, 1256],
  ])('at a load of %i is %i, all of it in graphs', (concurrency, batch) => {
    const command = commandOf('qwen3-8b', 'l40s', { engine: 'sglang' }, { concurrency });
    expect(command).toContain(`--max-running-requests ${batch} --cuda-graph-max-bs ${batch} `);
  });

  it("has graphs for a step's drafts too", () => {
    const at = (draftTokens) => commandOf('deepseek-r1', 'b200', { ...R1, draftTokens }, { concurrency: 100 });
    expect(at(0)).not.toContain('cudagraph');
    expect(at(3)).toContain('--max-cudagraph-capture-size 800 ');
  });

  it('asks for no more slots of linear state than fit', () => {
    const { server, workload } = deployment('qwen3.5-27b', 'h100-sxm');
    const slots = requestsThatFit(server, workload);
    expect(numberAfter('--max-num-seqs', commandOf('qwen3.5-27b', 'h100-sxm', {}, { concurrency: slots - 1 }))).toBe(
      slots,
    );
  });
});

describe('the weights', () => {
  it.each([
    ['qwen2.5-7b', 'h200', {}, {}, 'Qwen/Qwen2.5-7B-Instruct --tensor'],
    ['qwen2.5-7b', 'h200', { precision: 'fp8' }, {}, 'Qwen/Qwen2.5-7B-Instruct --quantization fp8 '],
    ['llama-3.3-70b', 'h200', { precision: 'fp8' }, {}, 'nvidia/Llama-3.3-70B-Instruct-FP8 '],
    ['llama-3.1-70b', 'mi300x', { precision: 'fp8' }, {}, 'meta-llama/Llama-3.1-70B-Instruct --quantization fp8 '],
    ['qwen3.5-397b-a17b', 'mi355x', { precision: 'fp4' }, {}, 'amd/Qwen3.5-397B-A17B-MXFP4 '],
    ['qwen3.5-397b-a17b', 'b200', { precision: 'fp4' }, {}, 'nvidia/Qwen3.5-397B-A17B-NVFP4 '],
    ['qwen3-32b', 'b200', { precision: 'fp4' }, {}, 'YOUR_CHECKPOINT --tensor'],
    ['qwen3-32b', 'h200', { precision: 'int4', engine: 'trtllm' }, {}, 'YOUR_CHECKPOINT --tp_size'],
    [
      'qwen3-32b',
      'h200',
      { precision: 'fp8' },
      { fineTuneName: 'v7' },
      'YOUR_CHECKPOINT --served-model-name=v7 --quantization fp8 ',
    ],
    [
      'kimi-k2',
      'b200',
      { precision: 'fp8' },
      { fineTuneName: 'v7' },
      'YOUR_CHECKPOINT --served-model-name=v7 --trust-remote-code ',
    ],
    [
      'qwen3-8b',
      'h200',
      { precision: 'fp8' },
      { checkpoint: { storedBytes: { precision: 'fp8' } } },
      'YOUR_CHECKPOINT --tensor',
    ],
    [
      'qwen3-8b',
      'h200',
      { precision: 'fp8' },
      { checkpoint: { maxContextTokens: 262_144 } },
      'YOUR_CHECKPOINT --quantization fp8',
    ],
    ['qwen3-8b', 'h200', { precision: 'fp8' }, { basis: { checkpoint: 'Qwen/Qwen3-8B' } }, 'Qwen/Qwen3-8B-FP8 '],
  ])('of %s on the %s, %j and %j, are %s', (model, gpu, choices, more, weights) => {
    expect(commandOf(model, gpu, choices, more)).toContain(`serve ${weights}`);
  });

  it("keep a custom model's id from being read as a flag", () => {
    const own = deployment('qwen3-8b', 'h200');
    own.server.model = { ...own.server.model, id: 'custom', huggingFaceId: '--help' };
    expect(launchOf(own).forms.shell.text).toContain('serve ./--help ');
  });
});

describe('the run behind the bill', () => {
  const run = (gpu, engine, precision) => ({
    source: 'inferencex-2026-05',
    model: 'deepseek-r1',
    gpu,
    engine,
    precision,
  });
  const sglang = { engine: 'sglang', precision: 'fp4', gpus: 8 };
  const basis = run('b200', 'sglang', 'fp4');

  it('gives its checkpoint and kernels', () => {
    expect(commandOf('deepseek-r1', 'b200', sglang, { basis })).toMatch(
      /R1-0528-FP4-V2 .*--moe-runner-backend flashinfer_trtllm/,
    );
  });

  it('gives them at a GPU count that was not run', () => {
    expect(commandOf('deepseek-r1', 'b200', { ...sglang, gpus: 2 })).toContain(
      '--moe-runner-backend flashinfer_trtllm',
    );
  });

  it('gives a model of the same architecture its kernels alone', () => {
    expect(commandOf('deepseek-v3', 'b200', sglang, { basis })).toMatch(/nvidia\/DeepSeek-V3.*--moe-runner-backend/);
  });

  it('gives no kernels to another GPU or layout, or from another source', () => {
    expect(commandOf('deepseek-r1', 'gb200', { ...sglang, gpus: 4 })).not.toContain('backend');
    expect(commandOf('deepseek-r1', 'b200', { ...sglang, attentionRanks: 8 }, { basis })).not.toContain('backend');
    expect(commandOf('deepseek-r1', 'b200', sglang, { basis: { ...basis, source: 'own' } })).not.toContain('backend');
  });

  it.each([
    [1, 'TRTLLM'],
    [8, 'CUTLASS'],
  ])('gives the expert backend that it used with %i ranks', (attentionRanks, backend) => {
    const choices = { ...sglang, engine: 'trtllm', attentionRanks };
    expect(commandOf('deepseek-r1', 'b200', choices, { basis: run('b200', 'trtllm', 'fp4') })).toContain(
      `backend: ${backend}\n`,
    );
  });

  it('names the flags that the pinned release may lack', () => {
    const notes = notesOf('deepseek-r1', 'mi355x', sglang, { basis: run('mi355x', 'sglang', 'fp4') });
    expect(notes).toContain('may lack --num-continuous-decode-steps.');
  });
});

describe('parsers', () => {
  it('are added where the model has them', () => {
    expect(launchOf(deployment('qwen3-8b', 'h200')).parsers).toEqual(['tools', 'reasoning']);
    expect(commandOf('qwen3-8b', 'h200', {}, { parsers: ['reasoning'] })).toMatch(/\d --reasoning-parser qwen3 --host/);
    expect(notesOf('mixtral-8x7b', 'h200', {}, { parsers: ['tools'] })).toContain('No tools parser is known');
    expect(commandOf('qwen3.5-27b', 'h200', { engine: 'trtllm' }, { parsers: ['tools'] })).toContain(
      '--tool_parser qwen3_coder',
    );
    expect(notesOf('gpt-oss-20b', 'b200', { engine: 'trtllm' }, { parsers: ['tools'] })).not.toContain('parser');
  });

  it('give a coding agent tool calls, unasked', () => {
    const scenario = { model: 'qwen3.6-35b-a3b', engines: ['vllm'], gpus: ['h200'] };
    const agents = { ...scenario, traffic: { people: { count: 50, use: 'coding-agent' } } };
    expect(launchCommandOf(planOf(agents))).toMatch(/--enable-prefix-caching .*--tool-call-parser/);
    expect(launchCommandOf(planOf(scenario))).not.toContain('parser');
  });
});

describe('the context limit', () => {
  const limitOf = (model, choices, tokens) =>
    numberAfter('--max-model-len', commandOf(model, 'h200', choices, { workload: shape(tokens, 100) }));

  it.each([
    ['llama-3.1-8b', 9000, 131_072],
    ['qwen3-8b', 9000, 40_960],
  ])('for %s at a mean of %i tokens is %i', (model, tokens, limit) => {
    expect(limitOf(model, {}, tokens)).toBe(limit);
  });

  it("under DP attention counts one copy of the cache, in one GPU's pool", () => {
    const limits = [1000, 100_000].map((tokens) => limitOf('deepseek-r1', { ...R1, attentionRanks: 8 }, tokens));
    expect(limits).toEqual([32_768, 163_840]);
  });

  it('says when the checkpoint takes less than the mean request', () => {
    expect(notesOf('qwen3-8b', 'h200', {}, { workload: shape(60_000, 100) })).toContain('yours are longer');
  });

  it('is not cut to the mean where the slots for linear state are what is scarce', () => {
    const command = commandOf('qwen3.5-35b-a3b', 'h100-sxm', { engine: 'sglang' });
    expect(numberAfter('--context-length', command)).toBeGreaterThan(4 * 1200);
  });

  it('stays within a small pool, and says so', () => {
    const { server, workload } = deployment('qwen3-8b', 'l4');
    const share = numberAfter('--max-model-len', commandOf('qwen3-8b', 'l4')) / kvPoolTokens(server, workload);
    expect(share).toBeGreaterThan(0.7);
    expect(share).toBeLessThanOrEqual(0.8);
    expect(notesOf('qwen3-8b', 'l4')).toContain('the KV pool safely holds no more');
  });
});

describe('what no command starts', () => {
  it("links a split deployment to its orchestrator's recipes", () => {
    const split = deployment('deepseek-r1', 'b200', {
      split: { prefillGpus: 4, decodeGpus: 16, orchestrator: 'dynamo' },
    });
    const { forms, gap, link } = launchOf(split);
    expect([forms, link.url]).toEqual([{}, 'https://github.com/ai-dynamo/dynamo/tree/main/recipes']);
    expect(describeGap(gap, split)).toContain('prefill on 4 GPUs and decode on 16');
  });

  it("points to NVIDIA's documentation for the compiled engine", () => {
    const { forms, link } = launchOf(deployment('qwen3-8b', 'h200', { engine: 'trtllm-compiled' }));
    expect([forms, link.url]).toEqual([{}, 'https://nvidia.github.io/TensorRT-LLM/']);
  });
});
