import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { linkTo } from '@/lib/link/link';
import { readLink } from '@/lib/link/read-link';
import { withSection } from '@/lib/scenario/edit';
import { parseScenario } from '@/lib/scenario/parse';
import { withValue } from '@/lib/scenario/paths';
import { FIRST_SCENARIO, PRESETS } from '@/lib/scenario/presets';
import { restate, withUse } from '@/lib/scenario/restate';
import { USE_IDS } from '@/lib/scenario/uses';
import { peakTokPerSOf, sessionsOf, statedUse, volumeOf, workloadOf } from '@/lib/scenario/volume';
import { AMOUNT_PATHS, VOLUME_UNITS } from '@/lib/scenario/volume-units';

/** A step is a choice of `use` or `unit`, or a typed `value`, which is the amount unless it has a `path`. */
const formAfter = (steps, form) =>
  steps.reduce(({ scenario, typed }, step) => {
    if (!('value' in step)) return restate(scenario, step, typed);
    return { scenario: withValue(scenario, step.path ?? AMOUNT_PATHS[volumeOf(scenario).unit], step.value), typed };
  }, form);
const after = (scenario, ...steps) => formAfter(steps, { scenario, typed: null }).scenario;
const preset = (id) => PRESETS.find((each) => each.id === id).scenario;
const viewIn = (scenario) => ({ use: statedUse(scenario), unit: volumeOf(scenario).unit });

const unit = fc.record({ unit: fc.constantFrom(...VOLUME_UNITS) });
const use = fc.record({ use: fc.constantFrom(...USE_IDS, null) });
const typing = (path, min, max) => fc.integer({ min, max }).map((value) => ({ path, value }));
const edit = fc.oneof(
  typing(undefined, 1, 100_000),
  typing('traffic.inputTokens', 1, 100_000),
  typing('traffic.outputTokens', 1, 2000),
  typing('target.ttftMs', 100, 9000),
  typing('target.tokPerSPerUser', 5, 200),
);
const choices = fc.array(fc.oneof(unit, use), { maxLength: 5 });
const forms = fc
  .tuple(
    fc.constantFrom(FIRST_SCENARIO, ...PRESETS.map(({ scenario }) => scenario)),
    fc.array(fc.oneof(unit, use, edit), { maxLength: 6 }),
  )
  .map(([scenario, steps]) => formAfter(steps, { scenario, typed: null }));

describe('choosing a use and a unit', () => {
  it('gives the same scenario by any route', () => {
    fc.assert(
      fc.property(forms, choices, use, unit, (form, detour, a, b) => {
        expect(formAfter([...detour, a, b], form).scenario).toEqual(formAfter([b, a], form).scenario);
      }),
    );
  });

  it('restores what was there on going back', () => {
    fc.assert(
      fc.property(forms, choices, (form, detour) => {
        const { scenario } = formAfter([...detour, viewIn(form.scenario)], form);
        expect(scenario).toEqual(form.scenario);
      }),
    );
  });

  it('makes only scenarios that travel in a link', () => {
    fc.assert(
      fc.property(forms, ({ scenario }) => {
        expect(readLink(linkTo(scenario)).scenario.traffic).toEqual(scenario.traffic);
      }),
    );
  });

  it.each(USE_IDS)('keeps the peak and the history of %s in every unit', (use) => {
    const start = withUse(FIRST_SCENARIO, use, { unit: 'requestsPerDay', amount: 1e6 });
    for (const unit of VOLUME_UNITS) {
      const restated = after(start, { unit });
      expect(workloadOf(restated)).toEqual(workloadOf(start));
      if (unit !== 'batch') expect(peakTokPerSOf(restated) / peakTokPerSOf(start)).toBeCloseTo(1, 3);
    }
  });

  it('gives 300 developers the same sessions as their 45,000 requests', () => {
    const requests = after(preset('developers'), { unit: 'requestsPerDay' });
    expect(requests.traffic.requestsPerDay).toBe(45_000);
    expect(sessionsOf(requests).atPeak).toBeCloseTo(sessionsOf(preset('developers')).atPeak, 3);
  });

  it('keeps a head count through edits made in another unit', () => {
    const steps = [{ unit: 'requestsPerDay' }, { path: 'traffic.outputTokens', value: 900 }, { unit: 'people' }];
    expect(after(preset('developers'), ...steps).traffic).toMatchObject({ outputTokens: 900, people: { count: 300 } });
  });

  it('follows a peak that was typed in another unit', () => {
    const steps = [{ unit: 'requestsPerDay' }, { path: 'traffic.peakToMean', value: 8 }];
    const [typed, people] = [steps, [...steps, { unit: 'people' }]].map((each) => after(preset('developers'), ...each));
    expect(peakTokPerSOf(people) / peakTokPerSOf(typed)).toBeCloseTo(1, 2);
  });

  it('gives people no figure that nobody typed', () => {
    const people = after(FIRST_SCENARIO, { use: 'coding-agent' }, { unit: 'people' });
    expect(people.traffic.people).toMatchObject({ count: 6667, requestsPerDay: 150, shareAtPeak: null });
  });

  it("takes an agent's TTFT limit, unless one was typed", () => {
    const limitAfter = (...steps) => after(FIRST_SCENARIO, ...steps).target.ttftMs;
    expect(limitAfter({ use: 'coding-agent' })).toBe(5000);
    expect(limitAfter({ use: 'coding-agent' }, { use: 'rag' })).toBe(1000);
    expect(limitAfter({ path: 'target.ttftMs', value: 700 }, { use: 'coding-agent' })).toBe(700);
  });
});

describe('people with agents', () => {
  const team = (count, use = 'coding-agent') => parseScenario({ traffic: { people: { count, use } } });

  it('run fewer sessions each as the team grows', () => {
    // 150 turns of 41.8 s are 0.0726 of a day. For 300: 2.3 × 21.8 = 50.1, and 50.1 + 5.6 × √50.1 = 89.7.
    const shares = [5, 75, 300, 2000].map((count) => sessionsOf(team(count)).atPeak / count);
    expect(shares).toEqual([1, 0.431, 0.299, 0.218].map((share) => expect.closeTo(share, 3)));
  });

  it('take a third of the sessions with light use', () => {
    // With 29 turns it is 9.68 + 5.6 × √9.68 = 27.1, and each of these turns takes 43.2 s, not 41.8.
    expect(sessionsOf(team(300, 'light-coding-agent'))).toMatchObject({
      atPeak: expect.closeTo(28, 1),
      historyShare: 0.857,
    });
  });

  it('ask the same at any target speed', () => {
    const peaks = [5, 20, 200].map((tokPerSPerUser) => {
      const { atPeak, tokPerSEach } = sessionsOf(withSection(team(300), 'target', { tokPerSPerUser }));
      return atPeak * tokPerSEach;
    });
    expect(peaks).toEqual(peaks.map(() => expect.closeTo(peaks[0], 3)));
  });

  it('start from the same figures in a file as in the form', () => {
    for (const { traffic, target } of [
      team(300),
      parseScenario({ traffic: { requestsPerDay: 45_000, use: 'coding-agent' } }),
    ]) {
      const form = after(preset('developers'), { unit: traffic.people ? 'people' : 'requestsPerDay' });
      expect([traffic, target]).toEqual([form.traffic, form.target]);
    }
    expect(parseScenario({ traffic: { use: 'coding-agent' }, target: { ttftMs: null } }).target.ttftMs).toBeNull();
  });
});
