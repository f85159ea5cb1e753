import fleets from '@/data/fleets.json';
import { parseScenario } from '@/lib/scenario/parse';
import { planToday } from '@/server/plan-today';

/** Plans each published load, and gives its GPUs beside those that really served it. */
export const replayFleets = () =>
  fleets.map(({ load, realGpus, scenario: stated }) => {
    const scenario = parseScenario(stated);
    const plannedGpus = planToday(scenario).verdict.option?.bill.billedGpus ?? Infinity;
    return { load, realGpus, plannedGpus, ratio: plannedGpus / realGpus };
  });
