import { toDigits } from '../base/statistics';
import { DEFAULT_SCENARIO } from './defaults';
import { withSection, withTraffic } from './edit';
import type { NumberField } from './field-kinds';
import { FIELDS } from './fields';
import { fieldOf } from './paths';
import type { Scenario } from './schema';
import { AGENT_TTFT_MS, AGENT_TURNS, isAgent, USES, type Use } from './uses';
import { meanTokPerSOf, peakTokPerSOf, peakToMeanOf, statedUse, turnsOf, type Volume, volumeOf } from './volume';
import { AMOUNT_PATHS, type VolumeUnit } from './volume-units';

// The form offers a use and a unit. Each view is worked out from what was typed, never from the view before it, so
// the order of the choices does not matter, and going back restores what was there.

/** Everything about traffic but its amount, wherever a unit keeps it. */
interface Figures {
  inputTokens: number;
  outputTokens: number;
  sharedPrefixShare: number;
  /** Absent for agents, whose peak follows from the size of the team. */
  peakToMean?: number;
  requestsPerDay: number;
  shareAtPeak: number | null;
  secondsBetweenTurns: number;
  historyShare: number;
  deadlineHours: number;
  ttftMs: number | null;
}

/** What the user typed. A deadline and a TTFT limit hold for every use; the other figures belong to one. */
export interface Typed {
  volume: Volume;
  forAnyUse?: Partial<Figures>;
  byUse?: Partial<Record<Use | 'other', Partial<Figures>>>;
}

export interface View {
  use: Use | null;
  unit: VolumeUnit;
}

/** Enough that rounding moves no fleet. */
const DIGITS = 6;

function startingFigures(use: Use | null): Figures {
  const { inputTokens, outputTokens, sharedPrefixShare, peakToMean } = DEFAULT_SCENARIO.traffic;
  const { traffic, requestsPerPersonPerDay, turns } = USES[use ?? 'chat'];
  return {
    ...(use ? traffic : { inputTokens, outputTokens, sharedPrefixShare, peakToMean }),
    ...(turns ?? { ...AGENT_TURNS, historyShare: 0 }),
    requestsPerDay: requestsPerPersonPerDay,
    shareAtPeak: null,
    deadlineHours: 24,
    ttftMs: turns ? AGENT_TTFT_MS : DEFAULT_SCENARIO.target.ttftMs,
  };
}

function figuresShownIn(scenario: Scenario): Partial<Figures> {
  const { inputTokens, outputTokens, sharedPrefixShare, peakToMean, people, batch } = scenario.traffic;
  return {
    inputTokens,
    outputTokens,
    sharedPrefixShare,
    ...turnsOf(scenario),
    ...(!isAgent(people?.use) && { peakToMean }),
    ...(people && { requestsPerDay: people.requestsPerDay, shareAtPeak: people.shareAtPeak }),
    ...(batch && { deadlineHours: batch.deadlineHours }),
    ttftMs: scenario.target.ttftMs,
  };
}

function withFigures(scenario: Scenario, use: Use | null, { unit, amount }: Volume, figures: Figures): Scenario {
  const { requestsPerDay, shareAtPeak, secondsBetweenTurns, historyShare, deadlineHours, ttftMs, ...shape } = figures;
  const turns = { secondsBetweenTurns, historyShare };
  const history = (isAgent(use) || historyShare > 0) && turns;
  const sections: Partial<Record<VolumeUnit, Partial<Scenario['traffic']>>> = {
    people: { people: { count: amount, use, requestsPerDay, shareAtPeak, ...history } },
    sessions: { use, sessions: { atPeak: amount, ...turns } },
    batch: { use, ...history, batch: { requests: amount, deadlineHours } },
  };
  const volume = sections[unit] ?? { use, ...history, [unit]: amount };
  const peakToMean = (!isAgent(volume.people?.use) && shape.peakToMean) || DEFAULT_SCENARIO.traffic.peakToMean;
  return withSection(withTraffic(scenario, { ...shape, peakToMean, ...volume }), 'target', { ttftMs });
}

/** The amount that gives this load. A team's peak grows more slowly than its size, so that takes several rounds. */
function amountFor(load: number, loadAt: (amount: number) => number): number {
  let amount = 1;
  for (let round = 0; round < 40; round++) amount *= load / loadAt(amount);
  return amount;
}

function withinLimit(value: number, { limit }: NumberField): number {
  return Math.min(limit.max, Math.max(limit.min, toDigits(value, DIGITS)));
}

/** The typed volume, with a use's figures, as the same load in a unit. A batch is the load until its deadline. */
function viewOf(scenario: Scenario, { volume, forAnyUse, byUse }: Typed, { use, unit }: View): Scenario {
  const figures = { ...startingFigures(use), ...forAnyUse, ...byUse?.[use ?? 'other'] };
  const stated = (unit: VolumeUnit, amount: number) => withFigures(scenario, use, { unit, amount }, figures);
  const source = stated(volume.unit, volume.amount);
  // A team of the same peak needs the same fleet. Its mean then follows from what each person asks.
  const givesPeak = volume.unit === 'sessions' || volume.unit === 'concurrentUsers' || 'peakToMean' in figures;
  const loadOf = givesPeak && volume.unit !== 'batch' ? peakTokPerSOf : meanTokPerSOf;
  const people = amountFor(loadOf(source), (count) => loadOf(stated('people', count)));
  if (volume.unit === 'people' || figures.peakToMean === undefined) {
    figures.peakToMean = withinLimit(peakToMeanOf(stated('people', people)), FIELDS.traffic.peakToMean);
  }
  if (unit === volume.unit) return stated(unit, volume.amount);
  const meanTokPerS = meanTokPerSOf(stated(volume.unit, volume.amount));
  const amount = unit === 'people' ? people : meanTokPerS / meanTokPerSOf(stated(unit, 1));
  const isWhole = unit === 'people' || unit === 'batch';
  return stated(unit, withinLimit(isWhole ? Math.round(amount) : amount, fieldOf(AMOUNT_PATHS[unit]) as NumberField));
}

const viewIn = (scenario: Scenario): View => ({ use: statedUse(scenario), unit: volumeOf(scenario).unit });

/** Adds the figures that differ from the view that `typed` gives, since only typing can have changed them. */
function withEdits(typed: Typed, scenario: Scenario): Typed {
  const view = viewIn(scenario);
  const expected = figuresShownIn(viewOf(scenario, typed, view));
  const edits = Object.entries(figuresShownIn(scenario)).filter(
    ([name, value]) => value !== expected[name as keyof Figures],
  );
  const isForAnyUse = ([name]: [string, unknown]) => name === 'deadlineHours' || name === 'ttftMs';
  const use = view.use ?? 'other';
  const forThisUse = Object.fromEntries(edits.filter((edit) => !isForAnyUse(edit)));
  return {
    volume: typed.volume,
    forAnyUse: { ...typed.forAnyUse, ...Object.fromEntries(edits.filter(isForAnyUse)) },
    byUse: { ...typed.byUse, [use]: { ...typed.byUse?.[use], ...forThisUse } },
  };
}

/** An earlier volume stands while it still gives the amount and the peak on show. */
function typedSoFar(scenario: Scenario, earlier: Typed | null): Typed {
  const volume = volumeOf(scenario);
  const kept = withEdits(earlier ?? { volume }, scenario);
  const view = viewOf(scenario, kept, viewIn(scenario));
  const stands = volumeOf(view).amount === volume.amount && peakToMeanOf(view) === peakToMeanOf(scenario);
  return stands ? kept : withEdits({ ...kept, volume }, scenario);
}

/** Another use or unit. Pass the `typed` that comes back to the next call. */
export function restate(
  scenario: Scenario,
  change: Partial<View>,
  earlier: Typed | null = null,
): { scenario: Scenario; typed: Typed } {
  const typed = typedSoFar(scenario, earlier);
  return { scenario: viewOf(scenario, typed, { ...viewIn(scenario), ...change }), typed };
}

/** This volume, with nothing but a use's starting figures. */
export const withUse = (scenario: Scenario, use: Use, volume = volumeOf(scenario)): Scenario =>
  viewOf(scenario, { volume }, { use, unit: volume.unit });
