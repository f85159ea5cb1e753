import { DAYS_PER_MONTH, MS_PER_DAY } from './units';

/** The ISO date in UTC, on which a server and a browser agree. */
export const dayAt = (timeMs: number): string => new Date(timeMs).toISOString().slice(0, 10);

export const monthsAfter = (day: string, months: number): string =>
  dayAt(Date.parse(day) + months * DAYS_PER_MONTH * MS_PER_DAY);
