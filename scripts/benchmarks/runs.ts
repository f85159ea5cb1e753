import type { z } from 'zod';
import { canonicalJson, groupBy, minBy } from '@/lib/base/collections';
import { MS_PER_DAY } from '@/lib/base/units';
import type { MeasuredPoint, storedCurveSchema } from '@/lib/catalog/schema';

export type StoredCurve = z.infer<typeof storedCurveSchema>;

/** One load of one set-up, on one day. */
export interface Run {
  date: string;
  engineVersion?: string;
  checkpoint?: string;
  conditions: Omit<StoredCurve, 'date' | 'engineVersion' | 'checkpoint' | 'points'>;
  point: MeasuredPoint;
}

/** The publisher reruns only some loads of a sweep, so a curve joins runs this close, or of one engine version. */
const MAX_DAYS_APART = 60;
/** Less than this is rounding. */
const SAME_FIGURE = 0.001;

export const isSameFigure = (a?: number, b?: number): boolean => !!a && !!b && Math.abs(a / b - 1) < SAME_FIGURE;

export const runsOf = ({ date = '', engineVersion, checkpoint, points, ...conditions }: StoredCurve): Run[] =>
  points.map(({ run = { date, engineVersion }, ...point }) => ({ ...run, checkpoint, conditions, point }));

/** The feed gives neither KV precision nor draft length, so a new run takes those of its set-up's latest. */
const keyOf = ({ conditions: { kvPrecision, draftTokens, ...stated } }: Run): string => canonicalJson(stated);

/** One run for each load, newest first. Of two on one day, the slower. */
const latestOf = (runs: readonly Run[]): Run[] =>
  [...groupBy(runs, ({ point }) => point.concurrency).values()]
    .flatMap((same) => minBy(same, ({ date, point }) => [-Date.parse(date), point.outputTokPerS ?? 0]) ?? [])
    .sort((a, b) => b.date.localeCompare(a.date));

/** The day with the most points dates the curve. */
function curveOf(runs: readonly Run[]): StoredCurve {
  const sessions = groupBy(runs, ({ date, engineVersion }) => `${date} ${engineVersion}`).values();
  const main = minBy(sessions, (same) => [-same.length]) as [Run, ...Run[]];
  const [{ date, engineVersion, checkpoint, conditions }] = main;
  const points = runs
    .map((run) =>
      main.includes(run) ? run.point : { ...run.point, run: { date: run.date, engineVersion: run.engineVersion } },
    )
    .sort((a, b) => a.concurrency - b.concurrency);
  return { date, checkpoint, ...conditions, engineVersion, points };
}

function curvesOf(newestFirst: readonly Run[]): StoredCurve[] {
  const [newest] = newestFirst;
  if (!newest) return [];
  const isNear = ({ date, engineVersion }: Run) =>
    Date.parse(newest.date) - Date.parse(date) <= MAX_DAYS_APART * MS_PER_DAY ||
    (engineVersion !== undefined && engineVersion === newest.engineVersion);
  return [curveOf(newestFirst.filter(isNear)), ...curvesOf(newestFirst.filter((run) => !isNear(run)))];
}

export interface Change {
  run: Run;
  /** The run that it replaces. */
  before?: Run;
}

/** Each load keeps its latest run. Nothing is removed, so a thin or old feed loses nothing. */
export function merged(stored: readonly StoredCurve[], incoming: readonly Run[]) {
  const curves: Map<string, StoredCurve[]> = groupBy(stored, (curve) => keyOf(runsOf(curve)[0] as Run));
  const changes: Change[] = [];
  for (const [key, offered] of groupBy(incoming, keyOf)) {
    const known = latestOf((curves.get(key) ?? []).flatMap(runsOf));
    const { kvPrecision, draftTokens } = known[0]?.conditions ?? {};
    const news = latestOf(offered).flatMap(({ conditions, ...given }): Change[] => {
      const run = { ...given, conditions: { kvPrecision, draftTokens, ...conditions } };
      const before = known.find(({ point }) => point.concurrency === run.point.concurrency);
      const isCorrected =
        run.date === before?.date && !isSameFigure(run.point.outputTokPerS, before.point.outputTokPerS);
      return !before || run.date > before.date || isCorrected ? [{ run, before }] : [];
    });
    if (news.length === 0) continue;
    const kept = known.filter((run) => !news.some(({ before }) => before === run));
    curves.set(key, curvesOf(latestOf([...kept, ...news.map(({ run }) => run)])));
    changes.push(...news);
  }
  return { curves: [...curves.values()].flat(), changes };
}
