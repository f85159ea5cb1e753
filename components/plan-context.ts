import { createContext, use } from 'react';
import type { Plan } from '@/lib/plan/plan';

// Apart from the store, so that a page with no plan can ask for one without loading the planner.

/** Follows every move of an input. */
export const LivePlan = createContext<Plan | null>(null);
/** Catches up once the inputs pause. */
export const SettledPlan = createContext<Plan | null>(null);

/**
 * Which of the two a part of the page reads. One context with nested providers would not do: when the outer value
 * changes, React renders the inner provider's readers too.
 */
export const PlanSource = createContext(SettledPlan);

export const usePlanIfAny = (): Plan | null => use(use(PlanSource));
