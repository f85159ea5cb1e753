import { createContext } from 'react';
import type { Plan } from '@/lib/plan/plan';

/** Apart from the store, so that a page with no plan can ask for one without loading the planner. */
export const PlanContext = createContext<Plan | null>(null);
