import { canonicalJson } from '../base/collections';
import { withOwnCurves } from '../scenario/edit';
import type { OwnCurve } from '../scenario/own-curve';
import type { Scenario } from '../scenario/schema';

const CONDITIONS = [
  'origin',
  'model',
  'precision',
  'engine',
  'gpu',
  'gpus',
  'inputTokens',
  'outputTokens',
  'sharedPrefixShare',
] as const;

export const isRepeatOf = (curve: OwnCurve, earlier: OwnCurve): boolean =>
  CONDITIONS.every((condition) => curve[condition] === earlier[condition]);

const figuresOf = ({ origin, date, points }: OwnCurve): string =>
  JSON.stringify([origin, date, points.map((point) => [point.concurrency, point.outputTokPerS, point.ttftMs?.p50])]);

/** One measurement, whatever set-up each says that it was made on. */
export const isSameMeasurement = (curve: OwnCurve, earlier: OwnCurve): boolean =>
  figuresOf(curve) === figuresOf(earlier);

export const isInScenario = (curve: OwnCurve, { curves }: Scenario): boolean =>
  curves.some((known) => canonicalJson(known) === canonicalJson(curve));

/**
 * A repeat replaces the earlier probe: beside it, it would lose to the one with more levels, and change nothing. So
 * does a correction of the set-up.
 */
export function withProbedCurve(scenario: Scenario, curve: OwnCurve): Scenario {
  const curves = scenario.curves.filter((earlier) => !isRepeatOf(curve, earlier) && !isSameMeasurement(curve, earlier));
  return withOwnCurves({ ...scenario, curves }, [curve]);
}
