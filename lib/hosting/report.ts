import type { Plan } from '../plan/plan';

export function reportHosting(_plan: Plan) {
  return { hosted: null };
}
