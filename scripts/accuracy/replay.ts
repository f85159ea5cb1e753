import fleets from '@/data/fleets.json';
import { plan } from '@/lib/plan/plan';
import { parseScenario } from '@/lib/scenario/parse';
import { curvesOfModel } from '@/server/benchmarks';

/** Plans each published load, and gives its GPUs beside those that really served it. */
export const replayFleets = () =>
  fleets.map(({ load, realGpus, scenario: stated }) => {
    const scenario = parseScenario(stated);
    const plannedGpus = plan(scenario, curvesOfModel(scenario.model)).verdict.option?.bill.billedGpus ?? Infinity;
    return { load, realGpus, plannedGpus, ratio: plannedGpus / realGpus };
  });
