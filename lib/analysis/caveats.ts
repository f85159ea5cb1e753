import { VERSION_SWING } from '../advice/confidence';
import type { Curve } from '../catalog/schema';
import { monthlyBill } from '../cost/bill';
import { isOwn } from '../options/evidence';
import { billableOptions, cautiousUsd, type Option, TIE_LEAD } from '../options/pricing';
import { isSized, sizeOption } from '../options/sizing';
import { ESTIMATOR } from '../performance/estimator';
import { scaledPrediction } from '../performance/scaled-prediction';
import { timingOf } from '../performance/timing';
import type { Plan } from '../plan/plan';
import { whyUnused } from './own-curve-use';

// What argues against a verdict. Only its wording asks, so a plan does not pay for these.

/** The cheapest of options that come cheapest first, unless it is an estimate and a measured curve costs little more. */
function soundest(options: readonly Option[]): Option | undefined {
  const [cheapest] = options;
  const measured = options.find(({ curve }) => curve.basis);
  return cheapest && measured && cautiousUsd(measured) * (1 - VERSION_SWING) <= cautiousUsd(cheapest)
    ? measured
    : cheapest;
}

/** Another engine's set-up that costs less than the bill, on evidence that cannot rank the two. */
export function cheaperOutside({ options, engines }: Plan, billed: Option): Option | undefined {
  const rivals = new Set(
    engines.flatMap((engine) => (engine === billed.setup.engine ? [] : billableOptions(options, engine))),
  );
  const limitUsd = billed.bill.totalUsd * (1 - TIE_LEAD);
  return soundest(options.filter((option) => rivals.has(option) && cautiousUsd(option) < limitUsd));
}

/** The same engine on a measured curve, where the bill is an estimate that saves little. */
export function measuredAlternative({ options }: Plan, billed: Option): Option | undefined {
  if (billed.curve.basis) return undefined;
  const option = soundest(billableOptions(options, billed.setup.engine));
  return option?.curve.basis ? option : undefined;
}

/**
 * The load at which the bill's measurements stop, if they stop short of the target and the physical model expects a
 * sweep up to four times as long to cut the fleet. It only raises the doubt: no bill comes from an extended curve.
 */
export function sweepCutShortAt(plan: Plan, billed: Option): number | null {
  const { setup, curve, point } = plan.options.find(({ key }) => key === billed.key) ?? billed;
  if (!curve.basis || point.limitedBy !== 'end-of-curve') return null;
  const moved = scaledPrediction([curve.basis], setup, plan.workload, ESTIMATOR);
  const { capacity } = timingOf(
    ESTIMATOR.profileOf(setup, setup.kvPrecision ?? curve.basis.kvPrecision).costs,
    plan.workload,
  );
  const top = Math.min(Math.floor(capacity), 4 * point.concurrency);
  if ('reason' in moved || top <= point.concurrency) return null;
  const beyond = [(2 * point.concurrency + top) / 3, top].map(moved.pointAt);
  const extended = sizeOption(setup, { ...curve, points: [...curve.points, ...beyond] }, plan);
  if (!isSized(extended)) return null;
  const bill = monthlyBill({ ...billed.replica, capacityTokPerS: extended.capacityTokPerS }, plan.usage);
  return bill.gpusUsd < billed.bill.gpusUsd * (1 - TIE_LEAD) ? point.concurrency : null;
}

/** For each engine that the user ran but did not compare like for like: their latest curve, and any option on their runs. */
function uncomparedRuns(plan: Plan): { curve: Curve; option: Option | undefined }[] {
  const { scenario, curves, engines, options, comparison } = plan;
  const ownCurves = curves.filter((curve) => isOwn(curve) && curve.precision === scenario.precision);
  const compared =
    comparison && isOwn(comparison.sample)
      ? [...comparison.entries.map(({ setup }) => setup.engine.id), ...comparison.missedTarget]
      : [];
  return engines.flatMap((engine) => {
    const curve = ownCurves.find((each) => each.engine === engine.id);
    if (!curve || compared.includes(engine.id)) return [];
    return [{ curve, option: options.find((each) => each.setup.engine === engine && isOwn(each.curve.basis)) }];
  });
}

/** What the user measured for other engines. It ranks nothing, but may contradict the figures that did. */
export const ownRivals = (plan: Plan, billed: Option): Option[] =>
  uncomparedRuns(plan).flatMap(({ option }) => (option && option.setup.engine !== billed.setup.engine ? option : []));

/** For each engine that the user ran and that still rests on other evidence, their latest curve and what stops it. */
export const unusedOwnCurves = (plan: Plan): { curve: Curve; reason: string }[] =>
  uncomparedRuns(plan).flatMap(({ curve, option }) => {
    const reason = !option && whyUnused(curve, plan);
    return reason ? [{ curve, reason }] : [];
  });
