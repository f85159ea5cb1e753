import { oncePer } from '../base/cache';
import type { Option } from '../options/pricing';
import type { Target } from '../performance/operating-point';
import { type Plan, planOfContenders } from '../plan/plan';
import { LIMITS } from '../scenario/limits';

type LimitName = 'ttftMs' | 'tokPerSPerUser';

/** The limits that nothing meets, and the nearest round values at which something does. */
export interface NearestTarget {
  binding: LimitName[];
  target: Target;
  option: Option;
}

const ROUND_VALUES = Array.from({ length: 8 }, (_, power) =>
  [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8].map((mantissa) => Number(`${mantissa}e${power - 1}`)),
).flat();

/** From the given value to the loosest. */
function looserValues(name: LimitName, value: number): (number | null)[] {
  const allowed = ROUND_VALUES.filter((each) => each >= LIMITS[name].min && each <= LIMITS[name].max);
  const looser =
    name === 'ttftMs' ? allowed.filter((each) => each > value) : allowed.filter((each) => each < value).reverse();
  return [value, ...looser, null];
}

/** Null where there is a verdict, or where no target would give one. */
export const nearestTargetOf = oncePer(({ scenario, published, verdict, ruledOut }: Plan): NearestTarget | null => {
  if (verdict.option || !ruledOut.some(({ code }) => code === 'target-missed')) return null;
  const optionAt = (target: Target) => planOfContenders({ ...scenario, target }, published).verdict.option;

  /** The target with one limit loosened just enough, given that lifting it would do. */
  function loosened(target: Target, name: LimitName): Target {
    const limit = target[name];
    const values = limit === null ? [null] : looserValues(name, limit);
    let [low, high] = [0, values.length - 1];
    while (low < high) {
      const middle = Math.floor((low + high) / 2);
      if (optionAt({ ...target, [name]: values[middle] })) high = middle;
      else low = middle + 1;
    }
    return { ...target, [name]: values[low] };
  }

  const asked = scenario.target;
  const { tokPerSPerUser } = loosened({ ...asked, ttftMs: null }, 'tokPerSPerUser');
  const target = loosened({ ...asked, tokPerSPerUser }, 'ttftMs');
  const option = optionAt(target);
  const binding = (['ttftMs', 'tokPerSPerUser'] as const).filter((name) => target[name] !== asked[name]);
  return option && { binding, target, option };
});
