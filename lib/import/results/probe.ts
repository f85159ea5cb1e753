import { InputError } from '../../base/input-error';
import { limitingRunOf, loadOfRun } from '../../probe/check/capacity';
import { PROBE_FORMAT } from '../../probe/run';
import { at, listAt, numberAt, textAt } from '../json';
import { engineIdOf, precisionOf } from '../names';
import { dayOf, jsonReader, type Reading } from './reader';

export const PROBE_TOOL = 'Tokenbill probe';
const NEWEST_VERSION = 1;

const runOf = (run: unknown): Omit<Reading, 'tool'> => ({
  concurrency: numberAt(run, 'concurrency'),
  meanConcurrency: numberAt(run, 'meanConcurrency'),
  inputTokens: numberAt(run, 'inputTokens'),
  outputTokens: numberAt(run, 'outputTokens'),
  outputTokPerS: numberAt(run, 'outputTokPerS'),
  ttftMeanMs: numberAt(run, 'ttftMeanMs'),
  ttftP50Ms: numberAt(run, 'ttftP50Ms'),
  ttftP90Ms: numberAt(run, 'ttftP90Ms'),
  ttftP95Ms: numberAt(run, 'ttftP95Ms'),
  ttftP99Ms: numberAt(run, 'ttftP99Ms'),
  tpotP50Ms: numberAt(run, 'tpotP50Ms'),
  completed: numberAt(run, 'completed'),
  failed: numberAt(run, 'failed'),
});

const warningsOf = (holder: unknown): string[] =>
  (listAt(holder, 'warnings') ?? []).flatMap((warning) => textAt(warning, 'message') ?? []);

const judgedRunOf = (run: unknown) => ({
  meetsTarget: [true, false].find((verdict) => verdict === at(run, 'meetsTarget')) ?? null,
  failed: numberAt(run, 'failed') ?? 0,
  outputTokPerS: numberAt(run, 'outputTokPerS'),
  warnings: (listAt(run, 'warnings') ?? []).map((warning) => ({ code: textAt(warning, 'code') ?? '' })),
  arrivals: at(run, 'arrivals')
    ? {
        askedPerS: numberAt(run, 'arrivals.askedPerS') ?? 0,
        tokPerSPerUser: numberAt(run, 'arrivals.tokPerSPerUser'),
        sessions: numberAt(run, 'arrivals.sessions') ?? undefined,
      }
    : null,
});

/** A check's runs are steps of a search, not a curve. Only the limit that it found is a measurement. */
function asCheck(readings: Reading[], record: unknown, runs: unknown[]): Reading[] {
  const judged = runs.map(judgedRunOf);
  const limit = limitingRunOf(judged);
  const excluded = limit ? 'only the limit that a check finds is used' : 'this check found no limit';
  return readings.map((reading, index) => {
    if (!limit || limit !== judged[index]) return { ...reading, excluded };
    const [inputTokens, outputTokens] = [numberAt(record, 'asked.inputTokens'), numberAt(record, 'asked.outputTokens')];
    const { concurrency, outputTokPerS: servedTokPerS } = loadOfRun(limit, outputTokens ?? 0);
    const settings = at(record, 'curve.settings');
    const checked = { origin: 'checked', settings, sessions: limit.arrivals?.sessions };
    const server = { ...reading.server, speculative: at(record, 'curve.speculative') === true, checked };
    return { ...reading, concurrency, meanConcurrency: concurrency, inputTokens, outputTokens, servedTokPerS, server };
  });
}

export const readProbe = jsonReader(
  (record) => textAt(record, 'format')?.toLowerCase() === PROBE_FORMAT,
  (record) => {
    const version = numberAt(record, 'version') ?? NEWEST_VERSION;
    if (version > NEWEST_VERSION) {
      throw new InputError(`this probe file is version ${version}, newer than this release reads. Update Tokenbill`);
    }
    const runs = listAt(record, 'runs') ?? [];
    if (runs.length === 0) throw new InputError('this probe file holds no runs');
    const server = {
      // The command saves a curve too, if it was told what it was probing.
      model: textAt(record, 'curve.model', 'model'),
      gpu: textAt(record, 'curve.gpu'),
      gpus: numberAt(record, 'curve.gpus'),
      precision: precisionOf(textAt(record, 'curve.precision')),
      engine: engineIdOf(textAt(record, 'engine')),
      sharedPrefixShare: numberAt(record, 'sharedPrefixShare'),
      date: dayOf(at(record, 'date')),
      label: textAt(record, 'curve.label'),
    };
    const readings = runs.map((run) => ({
      ...runOf(run),
      tool: PROBE_TOOL,
      server,
      warnings: [record, run].flatMap(warningsOf),
    }));
    return runs.some((run) => at(run, 'arrivals')) ? asCheck(readings, record, runs) : readings;
  },
);
