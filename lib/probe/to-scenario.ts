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

/** A repeat replaces the earlier probe. Beside it, it would lose to the one with more levels, and change nothing. */
export const withProbedCurve = (scenario: Scenario, curve: OwnCurve): Scenario =>
  withOwnCurves({ ...scenario, curves: scenario.curves.filter((earlier) => !isRepeatOf(curve, earlier)) }, [curve]);
