import type { Plan } from '../plan/plan';

export function hostingNotice(_plan: Plan): string | null {
  return null;
}
