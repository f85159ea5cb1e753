import { answerFor } from '@/lib/api/answer';
import { parseScenario } from '@/lib/scenario/parse';
import { planToday } from '@/server/plan-today';
import { extremeScenarios, NEARLY_FREE_GPUS } from './scenarios';
import { row } from './timing';

const SEARCHED = 500;
const TARGET_MS = 1000;

/** CPU time for all that the API answers. */
function cpuMsOf(input) {
  const start = process.cpuUsage();
  const scenario = parseScenario(input);
  JSON.stringify(answerFor(planToday(scenario)));
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

export function benchWorstCase() {
  const scenarios = extremeScenarios(SEARCHED);
  // The first answers also load the data and compile the code.
  scenarios.slice(-20).forEach(cpuMsOf);
  const times = scenarios.map(cpuMsOf);
  const worstMs = Math.max(...times);
  if (worstMs >= TARGET_MS) console.log('Slowest:', JSON.stringify(scenarios[times.indexOf(worstMs)]));
  const rowOf = (what, ms) => row(what, `${ms.toFixed(0)} ms of CPU`, `${TARGET_MS} ms`, ms < TARGET_MS);
  return [
    rowOf(`A whole answer: the slowest of ${SEARCHED} extreme scenarios`, worstMs),
    rowOf('A whole answer: nearly free GPUs, with a budget', cpuMsOf(NEARLY_FREE_GPUS)),
  ];
}
