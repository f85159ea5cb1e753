import { isOld, OLD_AFTER_DAYS } from '@/lib/analysis/rent';

/** It reads the clock, so it belongs only in parts of the page that the server does not render. */
export function OldMark({ date }: { date: string | null }) {
  if (date === null || !isOld(date, Date.now())) return null;
  return <strong className="font-medium text-warn"> Over {OLD_AFTER_DAYS} days old.</strong>;
}
