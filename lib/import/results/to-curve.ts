import { groupBy } from '../../base/collections';
import { InputError, inputFault } from '../../base/input-error';
import { mean, toDigits } from '../../base/statistics';
import type { Precision } from '../../catalog/precision';
import { heldConcurrency } from '../../probe/result';
import { MAX_POINTS_PER_CURVE } from '../../scenario/limits';
import { type OwnCurve, ownCurveSchema } from '../../scenario/own-curve';
import { gpuIdOf, modelIdOf } from '../names';
import type { Sweep } from './group-runs';
import { PROBE_TOOL } from './probe';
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
  const { model, engine, gpu, gpus, precision } = sweep[0].setup;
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

function pointOf(run: ImportedRun) {
  const statistics = { mean: run.ttftMeanMs, p50: run.ttftP50Ms, p95: run.ttftP95Ms, p99: run.ttftP99Ms };
  const known = Object.entries(statistics).flatMap(([name, ms]) => (ms === null ? [] : [[name, toDigits(ms, 5)]]));
  return {
    concurrency: loadConcurrency(run) ?? 0,
    outputTokPerS: toDigits(run.servedTokPerS, 6),
    ...(known.length > 0 && { ttftMs: Object.fromEntries(known) }),
  };
}

/** Only figures and catalogue ids go into a curve, because it travels in links: no file name, path or key. */
export function toCurve(sweep: Sweep, facts: CurveFacts): OwnCurve {
  const [{ tool, setup }] = sweep;
  if (sweep.some((run) => loadConcurrency(run) === null)) throw new InputError('a run has no concurrency');
  const date = sweep.flatMap((run) => run.setup.date ?? []).toSorted()[0];
  // Rates past saturation can end at one concurrency: the slowest of them is the one to plan on.
  const points = [...groupBy(sweep.map(pointOf), (point) => point.concurrency).values()]
    .map((same) => same.reduce((a, b) => (b.outputTokPerS < a.outputTokPerS ? b : a)))
    .toSorted((a, b) => a.concurrency - b.concurrency);
  if (points.length > MAX_POINTS_PER_CURVE) {
    throw new InputError(`it has ${points.length} loads, and a curve holds at most ${MAX_POINTS_PER_CURVE}`);
  }
  const curve = ownCurveSchema.safeParse({
    ...facts,
    ...(date && { date }),
    origin: tool === PROBE_TOOL ? 'probed' : 'imported',
    label: setup.label ?? tool,
    sharedPrefixShare: setup.sharedPrefixShare ?? 0,
    speculative: setup.speculative,
    points,
  });
  if (curve.success) return curve.data;
  throw new InputError(curve.error.issues.map(({ path, message }) => `${String(path.at(-1))}: ${message}`)[0]);
}

export interface CurveDraft {
  facts: CurveFacts;
  /** Null while a fact is missing, or if there is a fault. */
  curve: OwnCurve | null;
  fault: string | null;
}

/** The files' facts, with the user's answers where the files say nothing. */
export function draftCurve(sweep: Sweep, answers: Partial<CurveFacts>): CurveDraft {
  const stated = factsOf(sweep);
  const facts = { ...stated, ...Object.fromEntries(missingFacts(stated).map((name) => [name, answers[name] ?? null])) };
  try {
    return { facts, curve: missingFacts(facts).length === 0 ? toCurve(sweep, facts) : null, fault: null };
  } catch (error) {
    return { facts, curve: null, fault: inputFault(error) };
  }
}

/** Sweeps that the files kept apart become one curve where the user's answers agree and no load comes twice. */
export function joinCurves(curves: readonly OwnCurve[]): OwnCurve[] {
  const joined: OwnCurve[] = [];
  const setupOf = ({ points, date, ...setup }: OwnCurve) => JSON.stringify(setup);
  for (const curve of curves) {
    const loads = new Set(curve.points.map((point) => point.concurrency));
    const partner = joined.find(
      (other) =>
        setupOf(other) === setupOf(curve) &&
        other.points.length + loads.size <= MAX_POINTS_PER_CURVE &&
        other.points.every((point) => !loads.has(point.concurrency)),
    );
    if (partner)
      partner.points = [...partner.points, ...curve.points].toSorted((a, b) => a.concurrency - b.concurrency);
    else joined.push({ ...curve });
  }
  return joined;
}
