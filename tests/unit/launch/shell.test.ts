import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { commandOf, formsOf } from './support';

const folder = mkdtempSync(join(tmpdir(), 'launch-'));
afterAll(() => rmSync(folder, { recursive: true }));

// Each stand-in prints its name, the GPUs that it may use and its arguments, in one write.
for (const program of ['vllm', 'sglang', 'trtllm-serve', 'vllm-router', 'python3', 'docker', 'mpirun']) {
  const script = `#!/bin/sh\nline=$(printf '%s\\t' ${program} "$CUDA_VISIBLE_DEVICES$HIP_VISIBLE_DEVICES" "$@")\nprintf '%s\\n' "$line"\n`;
  writeFileSync(join(folder, program), script, { mode: 0o755 });
}

/** The processes that a script starts, in order of their text. */
const run = (script) =>
  execFileSync('/bin/sh', ['-ec', script], {
    cwd: folder,
    env: { PATH: `${folder}:/bin:/usr/bin`, HOME: '/home/me' },
    encoding: 'utf8',
  })
    .split('\t\n')
    .filter(Boolean)
    .sort()
    .map((line) => {
      const [program, gpus, ...args] = line.split('\t');
      return { program, gpus, args, after: (flag) => args[args.indexOf(flag) + 1] };
    });

const R1 = { precision: 'fp8', gpus: 16 };

describe.skipIf(process.platform === 'win32')('a script', () => {
  it.each(['h200', 'mi300x'])('gives the replicas on one machine of %s their own GPUs and ports', (gpu) => {
    const started = run(commandOf('qwen3-8b', gpu, { gpus: 2 }, { replicas: 9 }));
    expect(started.map(({ gpus, after }) => `${gpus} ${after('--port')}`)).toEqual([
      '0,1 8000',
      '2,3 8100',
      '4,5 8200',
      '6,7 8300',
    ]);
  });

  it('does so in Docker too, on loopback alone', () => {
    const started = run(formsOf('qwen3-8b', 'h200', { gpus: 2 }, { replicas: 2 }).docker.text);
    expect(started.map(({ after }) => [after('--gpus'), after('-p')])).toEqual([
      ['"device=0,1"', '127.0.0.1:8000:8000'],
      ['"device=2,3"', '127.0.0.1:8100:8000'],
    ]);
  });

  it('puts a router before the replicas that hold sessions', () => {
    const [first, second, router] = run(commandOf('qwen3-8b', 'h200', {}, { replicas: 2, hasSessions: true }));
    expect([first, second, router].map(({ after }) => after('--port'))).toEqual(['8100', '8200', '8000']);
    expect(router.args.join(' ')).toContain(
      '--worker-urls http://127.0.0.1:8100 http://127.0.0.1:8200 --policy consistent_hash',
    );
  });

  it.each([
    ['vllm', 'vllm-router --worker-urls .* --intra-node-data-parallel-size 8 '],
    ['sglang', 'sglang_router.launch_router --worker-urls .* --dp-aware '],
    ['trtllm', 'kv_cache_routing_conversation_affinity: true'],
  ])('keeps a session on one rank of %s', (engine, routing) => {
    const choices = { ...R1, engine, gpus: 8, attentionRanks: 8 };
    expect(commandOf('deepseek-r1', 'b200', choices, { hasSessions: true })).toMatch(new RegExp(routing));
    expect(commandOf('deepseek-r1', 'b200', choices)).not.toMatch(/rout/);
  });

  it.each([
    ['h100-sxm', 'shell', 2],
    ['h100-sxm', 'docker', 2],
    ['gb200', 'shell', 4],
  ])('has a command for each machine of sixteen %s, in the %s form', (gpu, form, machines) => {
    const started = run(formsOf('deepseek-r1', gpu, R1)[form].text);
    expect(
      started.map(({ after, args }) => [
        after('--nnodes'),
        after('--node-rank'),
        args.includes('--headless'),
        after('--host'),
      ]),
    ).toEqual(Array.from({ length: machines }, (_, rank) => [String(machines), String(rank), rank > 0, '127.0.0.1']));
  });

  it('starts TensorRT-LLM across machines through MPI', () => {
    const { shell, ...others } = formsOf('deepseek-r1', 'h100-sxm', { ...R1, engine: 'trtllm' });
    const [mpi, ...rest] = run(shell.text);
    expect([mpi.program, mpi.after('-n'), mpi.after('-N'), rest, others]).toEqual(['mpirun', '16', '8', [], {}]);
    expect(parse(readFileSync(join(folder, mpi.after('--config')), 'utf8')).cuda_graph_config.enable_padding).toBe(
      true,
    );
  });

  it.each([
    ['vllm', 'h200', /--gpus 2 .* --entrypoint vllm vllm\/vllm-openai:\S+ serve /],
    ['sglang', 'mi355x', /--device \/dev\/kfd .* lmsysorg\/sglang:\S+mi35x sglang serve /],
  ])('runs the same command of %s on the %s in Docker', (engine, gpu, start) => {
    const { shell, docker } = formsOf('qwen3-8b', gpu, { engine, gpus: 2 });
    expect(docker.text).toMatch(start);
    expect(docker.text).toContain(/serve .* --host/.exec(shell.text)[0]);
  });

  it("keeps a user's text as text", () => {
    const character = fc.constantFrom(...'x1 -\'"$`\\*?~#;:&|(){}[],!é\n');
    const holds = (fineTuneName, replicas) => {
      const { shell, docker } = formsOf('qwen3-8b', 'h200', {}, { fineTuneName, replicas });
      const word = `--served-model-name=${fineTuneName.replace(/\n+/g, ' ')}`;
      for (const { text } of [shell, docker])
        expect(run(text).map(({ args }) => args.includes(word))).toEqual(Array(replicas).fill(true));
    };
    fc.assert(fc.property(fc.string({ unit: character, minLength: 1 }), fc.constantFrom(1, 2), holds), { numRuns: 30 });
  });
});
