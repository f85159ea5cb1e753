import { comparedPlans, reportModels } from '@/lib/api/compare';
import { curvesOfModel } from '@/server/benchmarks';
import { preflight, scenarioRoute } from '@/server/scenario-route';

export const POST = scenarioRoute(({ scenario }) => reportModels(comparedPlans(scenario, curvesOfModel)));

export const OPTIONS = preflight;
