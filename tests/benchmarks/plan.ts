import { groupBy, minBy } from '@/lib/base/collections';
import { sum } from '@/lib/base/statistics';
import { plan } from '@/lib/plan/plan';
import { withSection, withTraffic } from '@/lib/scenario/edit';
import { parseScenario } from '@/lib/scenario/parse';
import { allCurves, curvesOfModel } from '@/server/benchmarks';
import { medianMs, row } from './timing';

const rowsIn = (curves) => sum(curves.map(({ points }) => points.length));
const copies = (curves, times) => Array.from({ length: times }, () => structuredClone(curves)).flat();

export function benchPlan() {
  const everything = allCurves();
  const [model, curves] = minBy(
    groupBy(everything, (curve) => curve.model),
    ([, own]) => [-rowsIn(own)],
  );
  const scenario = parseScenario({ model });
  const allowingAll = parseScenario({ model, allow: { disaggregatedCurves: true, speculativeCurves: true } });
  // It has fewer rows, but fits on more GPUs, so it has more set-ups to size.
  const widest = parseScenario({ model: 'gpt-oss-120b' });
  const tenfold = copies(curves, 10);
  const tenfoldOthers = [
    ...curves,
    ...copies(
      everything.filter((curve) => curve.model !== model),
      12,
    ),
  ];
  // A new volume or shape each round, as when someone is typing.
  const atVolume = (round) => withTraffic(scenario, { outputTokensPerMonth: 3e9 + round * 1e7 });
  const atShape = (round) => withTraffic(scenario, { inputTokens: 1000 + round });
  const ms = medianMs({
    measured: (round) => plan(atVolume(round), curves),
    repriced: (round) => plan(withSection(scenario, 'prices', { gpuHourUsd: { h200: 3 + round / 1000 } }), curves),
    atCadence: (round) => plan(withSection(scenario, 'operations', { modelChangesPerMonth: round / 100 }), curves),
    scaled: (round) => plan(atShape(round), curves),
    widest: (round) => plan(withTraffic(widest, { inputTokens: 1000 + round }), curvesOfModel(widest.model)),
    everyVariant: (round) => plan(withTraffic(allowingAll, { inputTokens: 1000 + round }), curves),
    tenfold: (round) => plan(atShape(round), tenfold),
    everything: (round) => plan(atShape(round), everything),
    tenfoldOthers: (round) => plan(atShape(round), tenfoldOthers),
  });
  const ownRatio = ms.tenfold / ms.scaled;
  const unsizedMs = Math.max(ms.measured, ms.repriced, ms.atCadence);
  const otherRatio = ms.tenfoldOthers / ms.everything;
  return [
    row('One plan, when only volume, price or cadence moved', `${unsizedMs.toFixed(2)} ms`, '1 ms', unsizedMs <= 1),
    row(`One plan, ${model}, a new shape each time`, `${ms.scaled.toFixed(2)} ms`, '4 ms', ms.scaled <= 4),
    row('The same, with split and speculative runs', `${ms.everyVariant.toFixed(2)} ms`, '4 ms', ms.everyVariant <= 4),
    row(`One plan, ${widest.model}, a new shape each time`, `${ms.widest.toFixed(2)} ms`, '4 ms', ms.widest <= 4),
    row('Ten times its rows', `${ownRatio.toFixed(2)}×`, '10×', ownRatio <= 10),
    row("Ten times the rows, other models'", `${otherRatio.toFixed(2)}×`, '1.5×', otherRatio <= 1.5),
  ];
}
