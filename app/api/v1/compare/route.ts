import { comparedModelsOf } from '@/lib/analysis/compare-models';
import { comparedPlans, reportModels } from '@/lib/api/compare';
import { dayAt } from '@/lib/base/day';
import { curvesOfModel } from '@/server/benchmarks';
import { preflight, scenarioRoute } from '@/server/scenario-route';
import { createWorkQueue } from '@/server/work-queue';

const REST_MS = 5;

// Comparisons take turns, a model at a time, so that other requests are answered in between.
const inTurn = createWorkQueue(Infinity, REST_MS);

export const POST = scenarioRoute(async ({ scenario }, signal) => {
  const rows = [];
  for (const model of comparedModelsOf(scenario)) {
    if (signal.aborted) break;
    rows.push(
      ...(await inTurn(async () => reportModels(comparedPlans(scenario, curvesOfModel, dayAt(Date.now()), [model])))),
    );
  }
  return rows;
});

export const OPTIONS = preflight;
