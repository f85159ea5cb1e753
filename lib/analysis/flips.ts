import { choose } from '../advice/choice';
import { oncePer, recentCache } from '../base/cache';
import { Staircase } from '../cost/staircase';
import type { Offer } from '../options/pricing';
import type { Plan } from '../plan/plan';
import { tokensPerMonthPer, volumeOf } from '../scenario/volume';
import { isCounted } from '../scenario/volume-units';
import { isClearlyBelow } from './noise';
import { type Axis, type Stretch, stretchesOf, volumeAxis } from './search';

/** The nearest stretch of one input over which another engine is clearly cheaper, all else kept. */
export interface Flip {
  input: 'outputTokensPerMonth' | 'modelChangesPerMonth';
  direction: 'above' | 'below';
  /** The near end of the stretch. */
  at: number;
  /** Its far end. Null if it has none. */
  until: number | null;
  engine: string;
}

const CADENCES = [0.5, 1, 1.5, 2, 4, 8, 15, 30, 60, 120, 250];
const CADENCE_AXIS: Axis = { min: 0, max: 250, nextStep: (value) => CADENCES.find((each) => each > value) ?? Infinity };

/** Nobody knows their traffic to within this, so a narrower stretch is no flip. */
const LEAST_WIDTH = 1.1;

/** Nor is one that lies further than this factor from the traffic, or past a model change every day. */
const FURTHEST = 10;
const MOST_CHANGES_PER_MONTH = 30;

export const staircaseAtCadence = ({ market, usage }: Plan, modelChangesPerMonth: number): Staircase<Offer> =>
  new Staircase(market.staircase.items, { ...usage, modelChangesPerMonth });

/** The winning engine at any volume, where staying with the verdict's engine would cost clearly more. */
function rivalsOn(all: Staircase<Offer>, plan: Plan) {
  const ofEngine = all.items.filter(({ sizing }) => sizing.server.engine.id === plan.verdict.engine);
  const staying = new Staircase(ofEngine, all.usage);
  const rivalAt = (volume: number): string | null =>
    isClearlyBelow(all.usdAt(volume), staying.usdAt(volume))
      ? (choose(all, volume, plan).offer?.sizing.server.engine.id ?? null)
      : null;
  return { staying, rivalAt };
}

const recentRivals = recentCache<Stretch<string | null>[]>(16);

const rivalsByVolume = (plan: Plan) =>
  recentRivals(plan.market, plan.verdict.engine, () => {
    const { staying, rivalAt } = rivalsOn(plan.market.staircase, plan);
    return stretchesOf(volumeAxis(plan.market.staircase, staying), rivalAt);
  });

/** No flip lies between seven people and eight. */
function isReachable({ from, to }: Stretch<unknown>, { scenario }: Plan): boolean {
  const { unit } = volumeOf(scenario);
  const each = tokensPerMonthPer(unit, scenario);
  return !isCounted(unit) || Math.ceil(from / each) <= to / each;
}

function nearestFlips(input: Flip['input'], stretches: Stretch<string | null>[], plan: Plan): Flip[] {
  const counts = (stretch: Stretch<string | null>) =>
    stretch.answer !== null &&
    stretch.to >= stretch.from * LEAST_WIDTH &&
    (input === 'modelChangesPerMonth' || isReachable(stretch, plan));
  const above = stretches.find((stretch) => stretch.from > plan.usage[input] && counts(stretch));
  const below = stretches.findLast((stretch) => stretch.to < plan.usage[input] && counts(stretch));
  const flips: Flip[] = [];
  if (below?.answer) {
    const until = below === stretches[0] ? null : below.from;
    flips.push({ input, direction: 'below', at: below.to, until, engine: below.answer });
  }
  if (above?.answer) {
    const until = above === stretches.at(-1) ? null : above.to;
    flips.push({ input, direction: 'above', at: above.from, until, engine: above.answer });
  }
  return flips;
}

export const flipsOf = oncePer((plan: Plan): Flip[] => {
  const { usage, verdict } = plan;
  // A batch has no cadence, and its price per token hardly moves with its size.
  if (!verdict.runnerUp || usage.deadlineHours) return [];
  const rivalAtCadence = (cadence: number) =>
    rivalsOn(staircaseAtCadence(plan, cadence), plan).rivalAt(usage.outputTokensPerMonth);
  const isNear = ({ at }: Flip) => Math.abs(Math.log(at / usage.outputTokensPerMonth)) <= Math.log(FURTHEST);
  const isLikely = ({ at, direction }: Flip) => direction === 'below' || at <= MOST_CHANGES_PER_MONTH;
  return [
    ...nearestFlips('outputTokensPerMonth', rivalsByVolume(plan), plan).filter(isNear),
    ...nearestFlips('modelChangesPerMonth', stretchesOf(CADENCE_AXIS, rivalAtCadence), plan).filter(isLikely),
  ];
});
