import { groupBy, minBy } from '@/lib/base/collections';
import { sum } from '@/lib/base/statistics';
import { plan } from '@/lib/plan/plan';
import { withTraffic } from '@/lib/scenario/edit';
import { parseScenario } from '@/lib/scenario/parse';
import { allCurves } from '@/server/benchmarks';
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
  const ms = medianMs({
    measured: (round) => plan(atVolume(round), curves),
    scaled: (round) => plan(withTraffic(scenario, { inputTokens: 1000 + round }), curves),
    everyVariant: (round) => plan(withTraffic(allowingAll, { inputTokens: 1000 + round }), curves),
    tenfold: (round) => plan(atVolume(round), tenfold),
    everything: (round) => plan(atVolume(round), everything),
    tenfoldOthers: (round) => plan(atVolume(round), tenfoldOthers),
  });
  const ownRatio = ms.tenfold / ms.measured;
  const otherRatio = ms.tenfoldOthers / ms.everything;
  return [
    row(`One plan, ${model}, measured shape`, `${ms.measured.toFixed(2)} ms`, '4 ms', ms.measured <= 4),
    row('One plan, a new shape each time', `${ms.scaled.toFixed(2)} ms`, '4 ms', ms.scaled <= 4),
    row('The same, with split and speculative runs', `${ms.everyVariant.toFixed(2)} ms`, '4 ms', ms.everyVariant <= 4),
    row('Ten times its rows', `${ownRatio.toFixed(2)}×`, '10×', ownRatio <= 10),
    row("Ten times the rows, other models'", `${otherRatio.toFixed(2)}×`, '1.5×', otherRatio <= 1.5),
  ];
}
