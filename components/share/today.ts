import { dayAt } from '@/lib/base/day';

/** The ISO date where the user is. */
export function today(): string {
  const now = new Date();
  return dayAt(now.getTime() - now.getTimezoneOffset() * 60_000);
}
