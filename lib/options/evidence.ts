import { oncePer, recentCache } from '../base/cache';
import { twinsOf } from '../catalog/architecture';
import { gpuById, sourceById } from '../catalog/catalog';
import type { Curve, Model } from '../catalog/schema';
import { isCheck } from '../performance/choose-curve';
import { hardwareLimitWarning } from '../performance/hardware-limit';
import { loadPointsOf } from '../performance/load-points';
import { modelOf } from '../scenario/model';
import type { OwnCurve } from '../scenario/own-curve';
import type { Scenario } from '../scenario/schema';

const OWN_SOURCE = 'own';

export function isFlagged(curve: Curve, model: Model): boolean {
  const hardware = { model, gpu: gpuById(curve.gpu), gpusPerReplica: curve.gpus, precision: curve.precision };
  return hardwareLimitWarning(curve, hardware) !== null;
}

/** Some sources are too thin or too old to size a fleet from. They speak only through the fit. */
export const isPlannedOn = (curve: Curve): boolean => !sourceById(curve.source).calibrationOnly;

function runSettingsOf(settings: OwnCurve['settings']): Partial<Curve> {
  if (!settings) return {};
  const { draftTokens, kvPrecision, split, ...ranks } = settings;
  const layout = split ? 'disaggregated' : ranks.attentionRanks > 1 ? 'dp-attention' : undefined;
  return { ranks, layout, draftTokens, kvPrecision: kvPrecision ?? undefined, disaggregated: split };
}

export const asCurve = oncePer(
  ({ label, speculative, settings, points, ...conditions }: OwnCurve): Curve => ({
    ...conditions,
    ...runSettingsOf(settings),
    source: OWN_SOURCE,
    note: label,
    speculative: speculative ? 'yes' : 'none',
    points: points.toSorted((a, b) => a.concurrency - b.concurrency),
  }),
);

const conditionsOf = ({
  engine,
  gpu,
  gpus,
  precision,
  inputTokens,
  outputTokens,
  sharedPrefixShare,
}: OwnCurve): string =>
  [engine, gpu, gpus, precision, Math.round(inputTokens), Math.round(outputTokens), sharedPrefixShare].join();

/** Between a check and another curve of its set-up and shape, the later one alone counts. */
const isOverruled = (curve: OwnCurve, later: readonly OwnCurve[]): boolean =>
  later.some((other) => (isCheck(curve) || isCheck(other)) && conditionsOf(other) === conditionsOf(curve));

const recentCurves = recentCache<Curve[]>(16);

/**
 * The curves that the scenario lets us use, of its model and that model's twins. Flagged and split runs are opt-in, and
 * pinning a source opts in to its flagged ones. The user's own always count, the latest first.
 */
export function usableCurves(scenario: Scenario, published: readonly Curve[]): Curve[] {
  const { pin, allow } = scenario;
  const inputs = [scenario.model, scenario.customModel, scenario.checkpoint, pin.source, allow, scenario.curves];
  return recentCurves(published, inputs, () => {
    const model = modelOf(scenario);
    const twins = twinsOf(scenario.model);
    const isAllowed = (curve: Curve) =>
      twins.includes(curve.model) &&
      loadPointsOf(curve).length > 0 &&
      (allow.disaggregatedCurves || !curve.disaggregated) &&
      (pin.source
        ? [pin.source, sourceById(pin.source).supersededBy].includes(curve.source)
        : isPlannedOn(curve) && (allow.flaggedCurves || !isFlagged(curve, model)));
    const own = pin.source ? [] : scenario.curves.filter((curve) => twins.includes(curve.model));
    const counted = own.filter((curve, index) => !isOverruled(curve, own.slice(index + 1)));
    return [...counted.map(asCurve).reverse(), ...published.filter(isAllowed)];
  });
}
