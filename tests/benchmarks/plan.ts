import { groupBy, minBy } from '@/lib/base/collections';
import { dayAt } from '@/lib/base/day';
import { sum } from '@/lib/base/statistics';
import { MODELS } from '@/lib/catalog/catalog';
import { plan as planOnDay } from '@/lib/plan/plan';
import { withSection, withTraffic } from '@/lib/scenario/edit';
import { parseScenario } from '@/lib/scenario/parse';
import { allCurves, curvesOfModel } from '@/server/benchmarks';
import { medianMs, row } from './timing';

const plan = (scenario, curves) => planOnDay(scenario, curves, dayAt(Date.now()));
const rowsIn = (curves) => sum(curves.map(({ points }) => points.length));
const copies = (curves, times) => Array.from({ length: times }, () => structuredClone(curves)).flat();

const LOADS = {
  chat: {},
  'coding agents': { traffic: { people: { count: 300, use: 'coding-agent' } } },
};

const atNewShape = (scenario) => (round) =>
  plan(withTraffic(scenario, { inputTokens: scenario.traffic.inputTokens + 1 + round }), curvesOfModel(scenario.model));

/** A few rounds of every model find the slowest, which is then timed in full. */
function slowestModelRow([name, load]) {
  const scenarios = MODELS.map(({ id }) => parseScenario({ model: id, ...load }));
  const slowest = minBy(scenarios, (scenario) => {
    const times = [0, 1, 2, 3, 4].map((round) => {
      const start = performance.now();
      atNewShape(scenario)(round);
      return performance.now() - start;
    });
    return [-Math.min(...times)];
  });
  const { ms } = medianMs({ ms: (round) => atNewShape(slowest)(10 + round) });
  return row(
    `A plan at a new shape for ${name}, slowest model (${slowest.model})`,
    `${ms.toFixed(1)} ms`,
    '16 ms',
    ms <= 16,
  );
}

export function benchPlan() {
  const everything = allCurves();
  const [model, curves] = minBy(
    groupBy(everything, (curve) => curve.model),
    ([, own]) => [-rowsIn(own)],
  );
  const scenario = parseScenario({ model });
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
    tenfold: (round) => plan(atShape(round), tenfold),
    everything: (round) => plan(atShape(round), everything),
    tenfoldOthers: (round) => plan(atShape(round), tenfoldOthers),
  });
  const ownRatio = ms.tenfold / ms.scaled;
  const unsizedMs = Math.max(ms.measured, ms.repriced, ms.atCadence);
  const otherRatio = ms.tenfoldOthers / ms.everything;
  return [
    row('One plan, when only volume, price or cadence moved', `${unsizedMs.toFixed(2)} ms`, '1 ms', unsizedMs <= 1),
    ...Object.entries(LOADS).map(slowestModelRow),
    row('Ten times its rows', `${ownRatio.toFixed(2)}×`, '10×', ownRatio <= 10),
    row("Ten times the rows, other models'", `${otherRatio.toFixed(2)}×`, '1.5×', otherRatio <= 1.5),
  ];
}
