import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { kvPoolTokens, memoryFractionOf } from '@/lib/performance/memory';
import { launchOf } from '@/lib/wording/launch/launch';
import { setupOf, shape } from '../performance/support';

function deployment(model, gpu, { layout = 'tensor-parallel', engine, precision, gpus, ...more } = {}) {
  const server = {
    ...setupOf(model, gpu, { engine, precision, gpus }),
    attentionRanks: layout === 'dp-attention' ? gpus : 1,
    split: more.basis?.disaggregated,
  };
  return {
    server,
    workload: shape(1000, 200),
    concurrency: 63.2,
    replicas: 3,
    basis: null,
    fineTuneName: null,
    ...more,
  };
}

const commandOf = (...parts) => launchOf(deployment(...parts)).forms.shell.text;
const numberAfter = (flag, command) => Number(command.split(`${flag} `)[1].split(' ')[0]);

describe('the command', () => {
  it.each([
    [
      'vllm',
      'vllm serve Qwen/Qwen3-8B-FP8 --tensor-parallel-size 2 --kv-cache-dtype fp8 --max-model-len 32768 --max-num-seqs 64 --gpu-memory-utilization %',
    ],
    [
      'sglang',
      'sglang serve --model-path Qwen/Qwen3-8B-FP8 --tp-size 2 --kv-cache-dtype fp8_e4m3 --context-length 32768 --max-running-requests 64 --mem-fraction-static %',
    ],
    [
      'trtllm',
      'trtllm-serve Qwen/Qwen3-8B-FP8 --tp_size 2 --kv_cache_dtype fp8 --max_seq_len 32768 --max_batch_size 64 --free_gpu_memory_fraction % --enable_chunked_prefill',
    ],
  ])('starts %s with the memory that was planned', (engine, command) => {
    const planned = deployment('qwen3-8b', 'h200', { engine, precision: 'fp8', gpus: 2 });
    expect(launchOf(planned).forms.shell.text).toBe(command.replace('%', memoryFractionOf(planned.server)));
  });

  it.each([
    ['qwen2.5-7b', 'h200', {}, 'Qwen/Qwen2.5-7B-Instruct --tensor'],
    ['qwen2.5-7b', 'h200', { precision: 'fp8' }, 'Qwen/Qwen2.5-7B-Instruct --quantization fp8 '],
    ['llama-3.3-70b', 'h200', { precision: 'fp8' }, 'nvidia/Llama-3.3-70B-Instruct-FP8 --tensor'],
    ['llama-3.3-70b', 'mi300x', { precision: 'fp8' }, 'meta-llama/Llama-3.3-70B-Instruct --quantization fp8 '],
    ['qwen3.5-397b-a17b', 'mi355x', { precision: 'fp4' }, 'amd/Qwen3.5-397B-A17B-MXFP4 '],
    ['qwen3.5-397b-a17b', 'b200', { precision: 'fp4' }, 'nvidia/Qwen3.5-397B-A17B-NVFP4 '],
    ['qwen3-32b', 'b200', { precision: 'fp4' }, 'YOUR_CHECKPOINT --tensor'],
    ['qwen3-32b', 'h200', { precision: 'int4', engine: 'trtllm' }, 'YOUR_CHECKPOINT --tp_size'],
    [
      'qwen3-32b',
      'h200',
      { precision: 'fp8', fineTuneName: 'v7' },
      'YOUR_CHECKPOINT --served-model-name=v7 --quantization fp8 ',
    ],
    [
      'kimi-k2',
      'b200',
      { precision: 'fp8', fineTuneName: 'v7' },
      'YOUR_CHECKPOINT --served-model-name=v7 --trust-remote-code ',
    ],
  ])('serves %s on the %s, %j, as %s', (model, gpu, choices, weights) => {
    expect(commandOf(model, gpu, choices)).toContain(`serve ${weights}`);
  });

  it("chooses a recipe's Blackwell kernels only on Blackwell", () => {
    const on = (gpu) => commandOf('llama-4-scout', gpu, { precision: 'fp4' });
    expect(on('b200')).toMatch(/^VLLM_USE_FLASHINFER_MOE_FP4=1 vllm /);
    expect(on('h200')).toMatch(/^vllm /);
  });

  it.each([
    ['minimax-m2.5', 4, 0],
    ['minimax-m2.5', 8, 1],
    ['deepseek-r1', 8, 1],
  ])('splits the FP8 experts of %s over %i GPUs: %i', (model, gpus, times) => {
    expect(commandOf(model, 'h200', { precision: 'fp8', gpus }).split('--enable-expert-parallel')).toHaveLength(
      times + 1,
    );
  });

  it.each([
    ['vllm', /--enable-expert-parallel --data-parallel-size 8 .*--max-num-seqs 8 /],
    ['sglang', /--tp-size 8 --dp-size 8 --enable-dp-attention --ep-size 8 .*--max-running-requests 64 /],
    ['trtllm', /--tp_size 8 --enable_attention_dp --ep_size 8 .*--max_batch_size 8 /],
  ])('gives %s its flags and its batch for DP attention', (engine, flags) => {
    expect(commandOf('deepseek-r1', 'b200', { engine, precision: 'fp8', gpus: 8, layout: 'dp-attention' })).toMatch(
      flags,
    );
  });

  it('adds the parsers that are chosen and that the model has', () => {
    const qwen = deployment('qwen3-8b', 'h200');
    expect(launchOf(qwen).parsers).toEqual(['tools', 'reasoning']);
    expect(launchOf(qwen, ['reasoning']).forms.shell.text).toMatch(/\d --reasoning-parser qwen3$/);
    expect(launchOf(deployment('mixtral-8x7b', 'h200'), ['tools'])).toEqual(
      launchOf(deployment('mixtral-8x7b', 'h200')),
    );
  });

  it('turns on the prefix cache of a hybrid model where the plan counts on it', () => {
    expect(commandOf('qwen3.5-27b', 'h200', { workload: shape(1000, 200, 0.5) })).toContain('--enable-prefix-caching');
    expect(commandOf('qwen3.5-27b', 'h200')).not.toContain('--enable-prefix-caching');
  });
});

it.each([
  ['in 8 bits, priced as BF16', 'bf16', { storedBytes: { precision: 'bf16' } }, 'YOUR_CHECKPOINT --tensor'],
  ['already in FP8', 'fp8', { storedBytes: { precision: 'fp8' } }, 'YOUR_CHECKPOINT --tensor'],
  ['with another context', 'fp8', { maxContextTokens: 262_144 }, 'YOUR_CHECKPOINT --quantization fp8'],
])('a config %s is served from its own checkpoint', (_, precision, checkpoint, start) => {
  expect(commandOf('qwen3-8b', 'h200', { precision, checkpoint })).toContain(`vllm serve ${start}`);
});

describe('the context limit', () => {
  const limitOf = (...parts) => numberAfter('--max-model-len', commandOf(...parts));

  it.each([
    ['llama-3.1-8b', 9000, 131_072],
    ['qwen3-8b', 9000, 40_960],
  ])('for %s at a mean of %i tokens is %i', (model, tokens, limit) => {
    expect(limitOf(model, 'h200', { workload: shape(tokens, 100) })).toBe(limit);
  });

  it("under DP attention counts one copy of the cache, in one GPU's pool", () => {
    const limitAt = (tokens) =>
      limitOf('deepseek-r1', 'h200', {
        precision: 'fp8',
        gpus: 8,
        layout: 'dp-attention',
        workload: shape(tokens, 100),
      });
    expect(limitAt(1000)).toBe(32_768);
    expect(limitAt(100_000)).toBe(163_840);
  });

  it('says when the checkpoint takes less than the mean request', () => {
    const { notes } = launchOf(deployment('qwen3-8b', 'h200', { workload: shape(60_000, 100) })).forms.shell;
    expect(notes.join(' ')).toContain('yours are longer');
  });

  it('is not cut to the mean where the slots for linear state are what is scarce', () => {
    const command = commandOf('qwen3.5-35b-a3b', 'h100-sxm', { engine: 'sglang', precision: 'bf16' });
    expect(numberAfter('--context-length', command)).toBeGreaterThan(4 * 1200);
  });

  it('stays within a small pool, and says so', () => {
    const tight = deployment('qwen3-8b', 'l4');
    const { text, notes } = launchOf(tight).forms.shell;
    const share = numberAfter('--max-model-len', text) / kvPoolTokens(tight.server, tight.workload);
    expect(share).toBeGreaterThan(0.7);
    expect(share).toBeLessThanOrEqual(0.8);
    expect(notes.join(' ')).toContain('the KV pool safely holds no more');
  });
});

describe('the other forms', () => {
  it.each([
    ['vllm', 'h200', 'nvidia.com/gpu', /--gpus 2 .* --entrypoint vllm vllm\/vllm-openai:\S+ serve /],
    ['sglang', 'mi355x', 'amd.com/gpu', /--device \/dev\/kfd .* lmsysorg\/sglang:\S+mi35x sglang serve /],
  ])('run the same command of %s on the %s', (engine, gpu, resource, docker) => {
    const { forms } = launchOf(deployment('qwen3-8b', gpu, { engine, gpus: 2 }));
    const { replicas, template } = parse(forms.kubernetes.text).spec;
    const [{ command = [], args, resources }] = template.spec.containers;
    expect([...command, ...args].join(' ')).toBe(`${forms.shell.text} --host 0.0.0.0 --port 8000`);
    expect([replicas, resources.limits]).toEqual([3, { [resource]: 2 }]);
    expect(forms.docker.text).toMatch(docker);
    expect(forms.docker.text).toContain(args.join(' '));
    for (const { notes } of Object.values(forms)) expect(notes[0]).toContain('not run on a GPU');
  });

  it.skipIf(process.platform === 'win32')("keep a user's text as text", () => {
    const character = fc.constantFrom(...'x -\'"$`\\*?~#;:&|(){}[],!é\n');
    const wordsIn = (line) =>
      spawnSync('sh', ['-c', `printf '%s\\n' ${line}`], { encoding: 'utf8' }).stdout.split('\n');
    const holds = (fineTuneName) => {
      const { shell, docker, kubernetes } = launchOf(deployment('qwen3-8b', 'h200', { fineTuneName })).forms;
      const word = `--served-model-name=${fineTuneName.replace(/\n+/g, ' ')}`;
      const { metadata, spec } = parse(kubernetes.text);
      expect(wordsIn(shell.text)).toContain(word);
      expect(wordsIn(docker.text)).toContain(word);
      expect(spec.template.spec.containers[0].args).toContain(word.split('$').join('$$'));
      expect(metadata.name).toMatch(/^[a-z]([a-z0-9-]{0,61}[a-z0-9])?$/);
    };
    fc.assert(fc.property(fc.string({ unit: character, minLength: 1 }), holds), { numRuns: 30 });
  });

  it("keep a custom model's id from being read as a flag", () => {
    const own = deployment('qwen3-8b', 'h200');
    own.server.model = { ...own.server.model, id: 'custom', huggingFaceId: '--help' };
    expect(launchOf(own).forms.shell.text).toContain('serve ./--help ');
  });
});

describe('what no one command starts', () => {
  it('has no container for a replica that spans machines', () => {
    const { forms, gap } = launchOf(deployment('deepseek-r1', 'h100-sxm', { precision: 'fp8', gpus: 16 }));
    expect([Object.keys(forms), gap]).toEqual([['shell'], expect.stringContaining('spans machines')]);
  });

  it("links a split deployment to its orchestrator's recipes", () => {
    const basis = { disaggregated: { prefillGpus: 4, decodeGpus: 16, orchestrator: 'dynamo' } };
    const { forms, gap, link } = launchOf(deployment('deepseek-r1', 'b200', { layout: 'disaggregated', basis }));
    expect([forms, link.url]).toEqual([{}, 'https://github.com/ai-dynamo/dynamo/tree/main/recipes']);
    expect(gap).toContain('prefill on 4 GPUs and decode on 16');
  });

  it("points to NVIDIA's documentation for the compiled engine", () => {
    const { forms, link } = launchOf(deployment('qwen3-8b', 'h200', { engine: 'trtllm-compiled' }));
    expect([forms, link.url]).toEqual([{}, 'https://nvidia.github.io/TensorRT-LLM/']);
  });
});
