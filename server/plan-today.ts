import { dayAt } from '@/lib/base/day';
import { type Plan, plan } from '@/lib/plan/plan';
import type { Scenario } from '@/lib/scenario/schema';
import { curvesOfModel } from './benchmarks';

/** A plan on the published curves, at today's prices. */
export const planToday = (scenario: Scenario): Plan => plan(scenario, curvesOfModel(scenario.model), dayAt(Date.now()));
