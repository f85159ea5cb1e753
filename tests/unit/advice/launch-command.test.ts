import { spawnSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { launchCommand } from '@/lib/wording/launch-command';
import { setupOf } from '../performance/support';

const LIMITS = { maxContextTokens: 8192, maxConcurrentRequests: 63.2 };
const launch = (engine, precision, options) =>
  launchCommand(setupOf('qwen3-8b', 'h200', { engine, precision, gpus: 2 }), { ...LIMITS, ...options });

it.each([
  ['vllm', 'bf16', 'vllm serve Qwen/Qwen3-8B --tensor-parallel-size 2 --max-model-len 8192 --max-num-seqs 64'],
  [
    'vllm',
    'fp8',
    'vllm serve Qwen/Qwen3-8B --quantization fp8_per_tensor --tensor-parallel-size 2 --kv-cache-dtype fp8 --max-model-len 8192 --max-num-seqs 64',
  ],
  [
    'sglang',
    'fp8',
    'sglang serve --model-path Qwen/Qwen3-8B --quantization fp8 --tp-size 2 --kv-cache-dtype fp8_e4m3 --context-length 8192 --max-running-requests 64',
  ],
  [
    'trtllm',
    'fp8',
    'trtllm-serve YOUR_CHECKPOINT --tp_size 2 --kv_cache_dtype fp8 --max_seq_len 8192 --max_batch_size 64 --enable_chunked_prefill',
  ],
])('starts %s in %s', (engine, precision, command) => {
  expect(launch(engine, precision).command).toBe(command);
});

it('says what to put in place of a checkpoint that we cannot name', () => {
  expect(launch('trtllm', 'fp8').notes[0]).toMatch(/already in FP8.*YOUR_CHECKPOINT/);
});

it("points to NVIDIA's documentation for the compiled engine", () => {
  expect(launch('trtllm-compiled', 'fp8')).toMatchObject({
    command: null,
    docsUrl: 'https://nvidia.github.io/TensorRT-LLM/',
  });
});

it('asks for no more context than the model has', () => {
  expect(launch('vllm', 'bf16', { maxContextTokens: 65_536 }).command).toContain('--max-model-len 40960 ');
});

it('keeps a checkpoint that begins with a dash from being read as a flag', () => {
  expect(launch('vllm', 'bf16', { checkpoint: '--help' }).command).toContain('serve ./--help ');
});

it.skipIf(process.platform === 'win32')('passes any checkpoint through a shell as one word', () => {
  const character = fc.constantFrom(...'x \'"$`\\*?~#;&|()!é');
  const holds = (name) => {
    const checkpoint = `models/${name}x`;
    const { command } = launch('vllm', 'bf16', { checkpoint });
    const { stdout } = spawnSync('sh', ['-c', `printf '%s\\n' ${command}`], { encoding: 'utf8' });
    expect(stdout.split('\n').slice(0, 4)).toEqual(['vllm', 'serve', checkpoint, '--tensor-parallel-size']);
  };
  fc.assert(fc.property(fc.string({ unit: character }), holds), { numRuns: 40 });
});
