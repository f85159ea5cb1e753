import { minBy } from '../base/collections';
import type { Engine } from '../catalog/schema';
import type { Bill } from '../cost/bill';
import type { Plan } from '../plan/plan';
import { FIELDS } from '../scenario/fields';
import { compileTaxOf } from './compile-tax';

/** One fleet's monthly bill, which is a straight line in the number of model changes. */
export interface CadenceLine {
  engine: Engine;
  usdWithNoChange: number;
  usdPerChange: number;
  isMeasured: boolean;
}

export const usdOnLine = (line: CadenceLine, changesPerMonth: number): number =>
  line.usdWithNoChange + line.usdPerChange * changesPerMonth;

const lineOf = (engine: Engine, bill: Bill, isMeasured: boolean): CadenceLine => ({
  engine,
  usdWithNoChange: bill.gpusUsd + bill.upkeepUsd,
  usdPerChange: bill.oneChangeUsd,
  isMeasured,
});

/** Where two lines meet. Null if they never do, or only past the most changes that a scenario may state. */
function meetingOf(a: CadenceLine, b: CadenceLine) {
  const changesPerMonth = (a.usdWithNoChange - b.usdWithNoChange) / (b.usdPerChange - a.usdPerChange);
  const isInReach = changesPerMonth > 1e-6 && changesPerMonth <= FIELDS.operations.modelChangesPerMonth.limit.max;
  return isInReach ? { changesPerMonth, usd: usdOnLine(a, changesPerMonth) } : null;
}

/** Each engine's best fleet, with the compiled engine as the compile tax prices it, and the crossover that matters most. */
export function cadenceLinesOf(plan: Plan) {
  const { baseline, compiled, option, speedup, canRunHere } = compileTaxOf(plan);
  const isMeasured = option?.billRange === null;
  const unbuilt = baseline.bill && lineOf(baseline.engine, baseline.bill, isMeasured);
  const built =
    compiled.bill && canRunHere && lineOf(compiled.engine, compiled.bill, isMeasured && speedup?.basis === 'measured');
  const others = plan.summaries.flatMap(({ engine, best }) =>
    best && !best.exclusion && !engine.compiled && engine !== baseline.engine
      ? lineOf(engine, best.bill, !best.billRange)
      : [],
  );
  if (!unbuilt) return { lines: [], crossover: null };
  // Where a build stops paying, else where another engine would take the lead.
  const nearest = minBy(
    others.flatMap((other) => meetingOf(unbuilt, other) ?? []),
    ({ changesPerMonth }) => [Math.abs(changesPerMonth - plan.usage.modelChangesPerMonth)],
  );
  const crossover = (built && meetingOf(unbuilt, built)) || nearest || null;
  return { lines: [...others, ...(built ? [built] : []), unbuilt], crossover };
}
