import { expect, it } from 'vitest';
import { ENGINES, engineById, gpuById, modelById } from '@/lib/catalog/catalog';
import { requestsThatFit } from '@/lib/performance/memory';
import { PLAIN, serverOfRun } from '@/lib/performance/server';
import { splitObstacle } from '@/lib/performance/support';
import { AGENT_RUNS, LONG_PROMPT_RUNS } from '@/scripts/benchmarks/measurements';
import { allCurves } from '@/server/benchmarks';

const nameOf = ({ model, engine, gpu, gpusPerReplica, precision }) =>
  `${model.id} in ${precision} on ${gpusPerReplica} ${gpu.id} with ${engine.id}`;

const doesNotLoad = ([server, inputTokens, outputTokens = 1]) =>
  splitObstacle(server) || requestsThatFit(server, { inputTokens, outputTokens, sharedPrefixShare: 0 }) === 0;

/** An engine that is not in the catalogue is sized as vLLM is. */
function serverOf(run, { gpus, count: _, ...layout }) {
  const model = modelById(run.model);
  return {
    ...PLAIN,
    ...layout,
    model,
    engine: engineById(ENGINES.some(({ id }) => id === run.engine) ? run.engine : 'vllm'),
    gpu: gpuById(run.gpu),
    gpusPerReplica: gpus,
    precision: run.precision ?? model.defaultPrecision,
    kvPrecision: run.kvPrecision ?? null,
    draftTokens: (run.speculative ?? 'none') === 'none' ? 0 : 3,
  };
}

it('finds room for every published run', () => {
  const runs = [
    ...allCurves()
      .filter((run) => !run.disaggregated)
      .map((run) => [serverOfRun(run), run.inputTokens, run.outputTokens]),
    ...AGENT_RUNS.flatMap((run) =>
      [run.servers, run.prefillServers ?? run.servers].map((servers) => [serverOf(run, servers), 128_000]),
    ),
    ...LONG_PROMPT_RUNS.map((run) => [
      serverOf(run, { gpus: run.gpus, contextRanks: run.contextRanks }),
      Math.max(...run.points.map(({ contextTokens }) => contextTokens)),
    ]),
  ];
  expect([...new Set(runs.filter(doesNotLoad).map(([server]) => nameOf(server)))]).toEqual([]);
});
