import { engineById, gpuById, modelById } from '@/lib/catalog/catalog';
import { launchOf } from '@/lib/launch/launch';
import { PLAIN } from '@/lib/performance/server';
import { describeNote } from '@/lib/wording/launch';

export const GIB = 2 ** 30;

export const shape = (inputTokens, outputTokens, sharedPrefixShare = 0) => ({
  inputTokens,
  outputTokens,
  sharedPrefixShare,
});

/** `choices` are a server's fields, with `gpus` for its size. `more` are the deployment's. */
export const deployment = (model, gpu, { engine = 'vllm', gpus = 1, ...choices } = {}, more = {}) => ({
  server: {
    ...PLAIN,
    model: modelById(model),
    gpu: gpuById(gpu),
    engine: engineById(engine),
    gpusPerReplica: gpus,
    precision: 'bf16',
    kvPrecision: null,
    ...choices,
  },
  workload: shape(1000, 200),
  concurrency: 64,
  tokPerSPerUser: 40,
  replicas: 1,
  hasSessions: false,
  parsers: [],
  basis: null,
  fineTuneName: null,
  ...more,
});

export const formsOf = (...parts) => launchOf(deployment(...parts)).forms;

export const commandOf = (...parts) => formsOf(...parts).shell.text;

export const notesOf = (...parts) =>
  formsOf(...parts)
    .shell.notes.map((note) => describeNote(note, deployment(...parts)))
    .join(' ');
