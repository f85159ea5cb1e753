import { groupBy } from '../../base/collections';
import { formatCount } from '../../base/format';
import { InputError, inputFault } from '../../base/input-error';
import { plainFault } from '../../base/plain-fault';
import { mean, median, toDigits } from '../../base/statistics';
import type { Precision } from '../../catalog/precision';
import { heldConcurrency } from '../../probe/result';
import { PROBE_DIGITS, pointsOf } from '../../probe/to-curve';
import { LIMITS, MAX_LABEL_LENGTH, MAX_POINTS_PER_CURVE } from '../../scenario/limits';
import { type OwnCurve, ownCurveSchema } from '../../scenario/own-curve';
import { gpuIdOf, modelIdOf } from '../names';
import { wordsOf } from '../text';
import { loadOf, type Sweep } from './group-runs';
import { PROBE_TOOL } from './probe';
import { type Server, ttftsOf } from './reader';
import type { ImportedRun } from './vet-run';

/** What a curve needs besides its points, with the catalogue's ids. */
export interface CurveFacts {
  model: string | null;
  engine: string | null;
  gpu: string | null;
  gpus: number | null;
  precision: Precision | null;
  inputTokens: number | null;
  outputTokens: number | null;
}

function meanLength(lengths: (number | null)[]): number | null {
  const length = mean(lengths.filter((each) => each !== null));
  return length && Math.max(1, Math.round(length));
}

/** What the files say. The user is asked for whatever is null. */
export function factsOf(sweep: Sweep): CurveFacts {
  const { model, engine, gpu, gpus, precision } = sweep[0].server;
  return {
    model: modelIdOf(model),
    engine,
    gpu: gpuIdOf(gpu),
    gpus,
    precision,
    inputTokens: meanLength(sweep.map((run) => run.inputTokens)),
    outputTokens: meanLength(sweep.map((run) => run.outputTokens)),
  };
}

export const missingFacts = (facts: CurveFacts): (keyof CurveFacts)[] =>
  (Object.keys(facts) as (keyof CurveFacts)[]).filter((name) => facts[name] === null);

/** The cap, unless a request rate or a shortage of requests kept the server well below it. */
export function loadConcurrency({ tool, concurrency, meanConcurrency, requestRate }: ImportedRun): number | null {
  if (meanConcurrency === null) return concurrency;
  if (tool === PROBE_TOOL && concurrency !== null) return heldConcurrency({ concurrency, meanConcurrency });
  const wasCapReached = concurrency !== null && meanConcurrency >= concurrency * (requestRate === null ? 0.5 : 0.9);
  return wasCapReached ? concurrency : toDigits(meanConcurrency, 3);
}

/** Enough to keep a figure as its tool printed it. */
const DIGITS = 6;

const FIELD_NAMES: Record<string, string> = { gpus: 'GPU count', outputTokPerS: 'output tok/s', ttftMs: 'TTFT' };

function fieldName(path: PropertyKey[]): string {
  const field = String(path[2] ?? path[0]);
  return FIELD_NAMES[field] ?? wordsOf(field);
}

/** A sweep's repeats of one load count as their median, which a cold first run does not move. */
function medianRun(repeats: Sweep) {
  const middle = (figureOf: (run: ImportedRun) => number | null) =>
    median(repeats.flatMap((run) => figureOf(run) ?? []));
  return {
    ...ttftsOf((_, field) => middle((run) => run[field])),
    concurrency: middle(loadConcurrency) ?? 0,
    outputTokPerS: middle((run) => run.servedTokPerS) ?? 0,
  };
}

/** Only figures and catalogue ids go into a curve, because it travels in links: no file name, path or key. */
export function toCurve(sweep: Sweep, facts: CurveFacts): OwnCurve {
  const [{ tool, server }] = sweep;
  if (sweep.some((run) => loadConcurrency(run) === null)) throw new InputError('a run has no concurrency');
  const date = sweep.flatMap((run) => run.server.date ?? []).toSorted()[0];
  const loads = groupBy(sweep, (run) => (run.repeat === null ? run : loadOf(run)));
  const points = pointsOf([...loads.values()].map(medianRun), tool === PROBE_TOOL ? PROBE_DIGITS : DIGITS);
  const settings = server.settings?.match(/(?<=^|, )[\w-]+=([\d.]+|true|false)(?=,|$)/gi) ?? [];
  if (points.length > MAX_POINTS_PER_CURVE) {
    throw new InputError(`it has ${points.length} loads, and a curve holds at most ${MAX_POINTS_PER_CURVE}`);
  }
  const curve = ownCurveSchema.safeParse(
    {
      ...facts,
      ...(date && { date }),
      origin: tool === PROBE_TOOL ? 'probed' : 'imported',
      label: server.label ?? [tool, ...settings].join(', ').slice(0, MAX_LABEL_LENGTH),
      sharedPrefixShare: Math.min(
        LIMITS.sharedPrefixShare.max,
        toDigits(mean(sweep.map((run) => run.server.sharedPrefixShare ?? 0)) ?? 0, DIGITS),
      ),
      speculative: server.speculative,
      points,
      ...server.checked,
    },
    { error: plainFault },
  );
  if (curve.success) return curve.data;
  throw new InputError(curve.error.issues.map(({ path, message }) => `${fieldName(path)}: ${message}`)[0]);
}

export interface CurveDraft {
  facts: CurveFacts;
  /** Null while a fact is missing, or if there is a fault. */
  curve: OwnCurve | null;
  fault: string | null;
  /** Where the file and the GPU count disagree. */
  doubt: string | null;
}

/** More GPUs than the tensor-parallel size can be right, with several copies behind one endpoint, but seldom is. */
function gpuCountDoubt({ tensorParallel, gpus: stated }: Server, gpus: number | null): string | null {
  if (!tensorParallel || !gpus || gpus === tensorParallel || (stated !== null && gpus > tensorParallel)) return null;
  return `The runs have a tensor-parallel size of ${tensorParallel}, but are priced on ${formatCount(gpus, 'GPU')}. Check the GPU count.`;
}

/** The files' facts, with the user's answers where the files say nothing. */
export function draftCurve(sweep: Sweep, answers: Partial<CurveFacts>): CurveDraft {
  const stated = factsOf(sweep);
  const facts = { ...stated, ...Object.fromEntries(missingFacts(stated).map((name) => [name, answers[name] ?? null])) };
  const doubt = gpuCountDoubt(sweep[0].server, facts.gpus);
  try {
    return { facts, doubt, curve: missingFacts(facts).length === 0 ? toCurve(sweep, facts) : null, fault: null };
  } catch (error) {
    return { facts, doubt, curve: null, fault: inputFault(error) };
  }
}
