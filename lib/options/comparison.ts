import { groupBy, minBy } from '../base/collections';
import { MS_PER_DAY } from '../base/units';
import { engineById, gpuById, sourceById } from '../catalog/catalog';
import type { Curve } from '../catalog/schema';
import { FULL_CURVE_POINTS, preferredCurve, shapeRatio, timeOf } from '../performance/choose-curve';
import { isSpeculative } from '../performance/hardware-limit';
import { loadPointsOf } from '../performance/load-points';
import { type LoadSpan, TARGET_MISSED } from '../performance/operating-point';
import { curveAtWorkload } from '../performance/serving-curve';
import { type Context, canJudgeTtft, isBarred, setupOf } from './context';
import { isOwn } from './evidence';
import { isSized, ruleOut, type SizedOption, sizeOption } from './sizing';

const MAX_SHAPE_RATIO = 2;
const MAX_DAYS_APART = 45;
/** Two runs of the user's never come out at exactly the same mean lengths. */
const SAME_OWN_SHAPE_RATIO = 1.1;

/** Engines measured under the same conditions: the only evidence that may rank them. */
export interface Comparison<Entry extends SizedOption = SizedOption> {
  /** One of its curves, for the source, date and shape that all share. */
  sample: Curve;
  /** Each engine on each shared hardware, no further than the highest concurrency that all measured. */
  entries: Entry[];
  /** Engines that took part, and missed the target at every shared load. */
  missedTarget: string[];
}

/** One curve an engine, on one GPU and count. */
interface Match {
  curves: Curve[];
  span: LoadSpan;
  fewestPoints: number;
  newest: number;
}

function matchAround(anchor: Curve, curves: readonly Curve[]): Match | null {
  const isClose = (curve: Curve) => {
    if (!curve.date || !anchor.date) return isOwn(curve);
    const daysLater = (timeOf(curve) - timeOf(anchor)) / MS_PER_DAY;
    return daysLater >= 0 && daysLater <= MAX_DAYS_APART;
  };
  const byEngine = groupBy(curves.filter(isClose), (curve) => curve.engine);
  const chosen = [...byEngine.values()].map((own) => preferredCurve(own) ?? own[0]);
  const sweeps = chosen.map((curve) => loadPointsOf(curve).map((point) => point.concurrency));
  const from = Math.max(...sweeps.map((sweep) => Math.min(...sweep)));
  const to = Math.min(...sweeps.map((sweep) => Math.max(...sweep)));
  if (chosen.length < 2 || from > to) return null;
  return {
    curves: chosen,
    span: { from, to },
    fewestPoints: Math.min(FULL_CURVE_POINTS, ...sweeps.map((sweep) => sweep.length)),
    newest: Math.max(...chosen.map(timeOf)),
  };
}

const quality = (match: Match): number[] => [-match.curves.length, -match.fewestPoints, -match.newest];

/** The hardware on which the largest set of engines all ran. */
function matchesIn(curves: readonly Curve[]): Match[] {
  const matches = [...groupBy(curves, (curve) => `${curve.gpu}/${curve.gpus}`).values()].flatMap((sameHardware) => {
    if (sameHardware.every((curve) => curve.engine === sameHardware[0].engine)) return [];
    const candidates = sameHardware.flatMap((anchor) => matchAround(anchor, sameHardware) ?? []);
    return minBy(candidates, quality) ?? [];
  });
  const byEngines = groupBy(matches, (match) => String(match.curves.map((curve) => curve.engine).sort()));
  return minBy(byEngines.values(), (same) => [-same[0].curves.length, -same.length]) ?? [];
}

function conditionsOf(curve: Curve, all: readonly Curve[]): string {
  const isSameShape = (other: Curve) =>
    isOwn(other) && shapeRatio(other, { ...curve, sharedPrefixShare: 0 }) <= SAME_OWN_SHAPE_RATIO;
  const { inputTokens, outputTokens } = (isOwn(curve) && all.find(isSameShape)) || curve;
  const speculation = isSpeculative(curve) ? curve.speculative : 'none';
  return `${curve.source}/${inputTokens}/${outputTokens}/${curve.sharedPrefixShare ?? 0}/${speculation}`;
}

function evaluate(sample: Curve, matches: Match[], context: Context): Comparison | null {
  const results = matches.flatMap(({ curves, span }) =>
    curves.map((curve) => {
      const setup = setupOf(context, engineById(curve.engine), gpuById(curve.gpu), curve.gpus);
      const moved = curveAtWorkload(curve, setup, context.workload);
      return moved.evidence === 'unavailable' ? ruleOut(setup, moved) : sizeOption(setup, moved, context, span);
    }),
  );
  const entries = results.filter(isSized);
  const viable = new Set(entries.map((entry) => entry.setup.engine.id));
  const missed = new Set(
    results
      .filter((result) => !isSized(result) && result.code === TARGET_MISSED && !viable.has(result.setup.engine.id))
      .map((result) => result.setup.engine.id),
  );
  return viable.size > 0 && viable.size + missed.size >= 2 ? { sample, entries, missedTarget: [...missed] } : null;
}

/** The user's own runs first, then the nearest measured shape, then the fullest and newest. Null if there is none. */
export function findComparison(context: Context): Comparison | null {
  const engines = new Set(context.engines.filter((engine) => !isBarred(engine, context)).map(({ id }) => id));
  const gpus = new Set(context.gpus.map(({ id }) => id));
  const eligible = context.curves.filter(
    (curve) =>
      curve.precision === context.scenario.precision &&
      engines.has(curve.engine) &&
      gpus.has(curve.gpu) &&
      (isOwn(curve) || sourceById(curve.source).ranksEngines) &&
      shapeRatio(curve, context.workload) <= MAX_SHAPE_RATIO &&
      canJudgeTtft(curve, context),
  );
  const comparisons = [...groupBy(eligible, (curve) => conditionsOf(curve, eligible)).values()].flatMap((curves) => {
    const matches = matchesIn(curves);
    const best = minBy(matches, quality);
    const sample = best?.curves[0];
    const comparison = sample && evaluate(sample, matches, context);
    if (!comparison) return [];
    const closeness = Number(shapeRatio(sample, context.workload).toFixed(6));
    return [{ comparison, scores: [isOwn(sample) ? 0 : 1, closeness, ...quality(best)] }];
  });
  return minBy(comparisons, ({ scores }) => scores)?.comparison ?? null;
}
