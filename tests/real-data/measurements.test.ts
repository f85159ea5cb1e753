import { expect, it } from 'vitest';
import { GPUS, MODELS } from '@/lib';
import { AGENT_RUNS, DRAFT_ACCEPTANCE, LONG_PROMPT_RUNS, SPARSE_KERNELS } from '@/scripts/benchmarks/measurements';
import { allCurves } from '@/server/benchmarks';

it('names only known models and GPUs', () => {
  const onGpus = [...AGENT_RUNS, ...LONG_PROMPT_RUNS, ...SPARSE_KERNELS];
  expect(onGpus.filter(({ gpu }) => !GPUS.some(({ id }) => id === gpu))).toEqual([]);
  expect([...onGpus, ...DRAFT_ACCEPTANCE].filter(({ model }) => !MODELS.some(({ id }) => id === model))).toEqual([]);
});

it('accounts for every GPU of an agent run', () => {
  const gpusOf = (servers) => (servers ? servers.count * servers.gpus : 0);
  expect(AGENT_RUNS.filter((run) => gpusOf(run.servers) + gpusOf(run.prefillServers) !== run.gpus)).toEqual([]);
});

it('gives a draft length only to speculative curves', () => {
  const drafted = allCurves().filter(({ draftTokens }) => draftTokens);
  expect(new Set(drafted.map(({ speculative }) => speculative))).toEqual(new Set(['mtp']));
});
