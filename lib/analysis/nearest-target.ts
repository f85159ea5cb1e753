import { oncePer } from '../base/cache';
import type { Gpu } from '../catalog/schema';
import { contextOf } from '../options/context';
import { marketOf } from '../options/market';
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
export const nearestTargetOf = oncePer(
  ({ scenario, published, gpus, verdict, ruledOut }: Plan): NearestTarget | null => {
    if (verdict.option || !ruledOut.some(({ code }) => code === 'target-missed')) return null;

    /** The user's own runs bear on every GPU, so their GPUs are always sized too. */
    function isMetOn(gpu: Gpu, target: Target): boolean {
      const context = contextOf({ ...scenario, target }, published);
      const sized = gpus.filter((each) => each === gpu || scenario.curves.some((curve) => curve.gpu === each.id));
      return marketOf({ ...context, gpus: sized }).offers.length > 0;
    }

    /** The target with one limit loosened just enough. A GPU is searched only if it beats the best so far, and few do. */
    function loosened(target: Target, name: LimitName): Target {
      const limit = target[name];
      const values = limit === null ? [null] : looserValues(name, limit);
      let best = values.length - 1;
      for (const gpu of gpus) {
        const isMetAt = (index: number) => isMetOn(gpu, { ...target, [name]: values[index] });
        if (best === 0 || !isMetAt(best - 1)) continue;
        best--;
        for (let low = 0; low < best; ) {
          const middle = Math.floor((low + best) / 2);
          if (isMetAt(middle)) best = middle;
          else low = middle + 1;
        }
      }
      return { ...target, [name]: values[best] };
    }

    const asked = scenario.target;
    const { tokPerSPerUser } = loosened({ ...asked, ttftMs: null }, 'tokPerSPerUser');
    const target = loosened({ ...asked, tokPerSPerUser }, 'ttftMs');
    const { option } = planOfContenders({ ...scenario, target }, published).verdict;
    const binding = (['ttftMs', 'tokPerSPerUser'] as const).filter((name) => target[name] !== asked[name]);
    return option && { binding, target, option };
  },
);
