import { describe, expect, test } from 'vitest';
import { moneyIn } from '@/lib/base/money';
import { groupRuns } from '@/lib/import/results/group-runs';
import { readResults } from '@/lib/import/results/read-results';
import { draftCurve } from '@/lib/import/results/to-curve';
import { withImportedCurves } from '@/lib/import/results/to-scenario';
import { linkTo } from '@/lib/link/link';
import { readLink } from '@/lib/link/read-link';
import { curveOfCheck } from '@/lib/probe/check/capacity';
import { curveToApply, findingNow, planFindingOf } from '@/lib/probe/check/finding';
import { deploymentOfPlan, settingsOfPlan } from '@/lib/probe/check/plan';
import { bracketOf, nextRate } from '@/lib/probe/check/search';
import { describeOutcome, describePlanFinding, describeStanding } from '@/lib/probe/check/wording';
import { isInScenario, withProbedCurve } from '@/lib/probe/to-scenario';
import { techniquesOf } from '@/lib/wording/option';
import { ownCurve, planOf } from '../../support/plans';
import { simulate } from './paper-server';

const SHAPE = { inputTokens: 100, outputTokens: 100 };
const target = { ttftMs: 500, ttftPercentile: 95, tokPerSPerUser: null };
const money = moneyIn(null);

/** The curve promises 25 requests/s, and so 20 after headroom. The server on paper finishes 10. */
const PROMISE = ownCurve('vllm', [], {
  ...SHAPE,
  points: [
    { concurrency: 4, outputTokPerS: 2490, ttftMs: { p95: 100 } },
    { concurrency: 25, outputTokPerS: 2500, ttftMs: { p95: 100 } },
  ],
});

const planAt = (peakPerS, changes = {}) =>
  planOf(
    {
      traffic: { requestsPerDay: (peakPerS / 2) * 86_400, peakToMean: 2, ...SHAPE },
      target,
      fleet: { headroom: 0.2 },
      curves: [PROMISE],
    },
    changes,
  );

const resultOf = (runs, more = {}) => ({
  ...{ format: 'tokenbill-probe', version: 1, date: '2026-06-01', model: 'mock', engine: 'vllm' },
  ...{ asked: SHAPE, sharedPrefixShare: 0, target, runs, ending: { reason: 'finished' }, ...more },
});
const findingOf = (runs, plan, served?) => planFindingOf(resultOf(runs), plan, plan.verdict.option, served);
const rateOf = (plan) => settingsOfPlan(plan, plan.verdict.option).arrivals.requestsPerS;

function searched(requestsPerS) {
  const runs = [simulate(requestsPerS, { target })];
  for (let rate = nextRate(runs); rate; rate = nextRate(runs)) runs.push(simulate(rate, { target }));
  return runs;
}

const importedCurves = (file) =>
  groupRuns(readResults(JSON.stringify(file)).runs.map((run) => ({ ...run, file: 'check.json' }))).map(
    (sweep) => draftCurve(sweep, {}).curve,
  );

test('a saturated sweep is not planned above its ceiling, even between its levels', () => {
  expect(planAt(54).verdict.option.capacityTokPerS).toBeCloseTo(2500);
});

test('a plan gives each replica its share of the peak, and raises a trickle', () => {
  expect([rateOf(planAt(54)), rateOf(planAt(0.001))]).toEqual([18, 0.1]);
});

describe('a plan that fails its check', () => {
  const plan = planAt(54);
  const result = resultOf(searched(rateOf(plan)));
  const finding = findingOf(result.runs, plan);
  const curve = curveToApply(result, finding);
  const metPerS = bracketOf(result.runs).met.arrivals.askedPerS;

  test('is priced again at the highest rate that meets the target', () => {
    expect(metPerS).toBeGreaterThan(7);
    expect(metPerS).toBeLessThan(10);
    const replicas = Math.ceil(54 / (0.8 * metPerS));
    expect(finding).toMatchObject({ planned: { replicas: 3 }, outcome: { fleet: { replicas } } });
    expect(describePlanFinding(finding, money)).toMatch(`needs ${replicas} replicas, with your 20% headroom`);
    expect(describeStanding(result, finding, money)).toMatch(/^This plan failed your check/);
    expect(describeOutcome(result)).toMatch(
      /^Target missed at 18 requests\/s: p95 TTFT [\d,]+ ms \(limit 500\).* over 400 requests\. That is overload/,
    );
  });

  test('gives that bill when applied, linked or imported, and keeps the curve that it overrules', () => {
    const applied = withProbedCurve(plan.scenario, curve);
    const linked = readLink(linkTo(applied)).scenario;
    const imported = withImportedCurves(plan.scenario, importedCurves({ ...result, curve }));
    for (const scenario of [applied, linked, readLink(linkTo(imported)).scenario]) {
      const { option } = planOf(scenario).verdict;
      expect(scenario.curves).toHaveLength(2);
      expect(option.capacityTokPerS).toBeCloseTo(100 * metPerS);
      expect(option.bill.totalUsd).toBeCloseTo(finding.outcome.fleet.monthlyUsd);
      expect(option.evidence).toBe('measured');
    }
    expect(isInScenario(curve, linked)).toBe(true);
  });

  test('is overruled in turn by a later sweep', () => {
    const { option } = planAt(54, { curves: [curve, PROMISE] }).verdict;
    expect(option.capacityTokPerS).toBeCloseTo(2500);
  });

  test('still fails with more traffic, and is priced for it', () => {
    const { outcome } = findingNow(result, finding, planAt(540));
    expect(outcome.fleet.replicas).toBe(Math.ceil(540 / (0.8 * metPerS)));
  });

  test.each([
    ['another model', { model: 'qwen3-32b' }],
    ['another precision', { precision: 'bf16' }],
    ['another engine', { engine: 'sglang' }],
  ])('says nothing if the server runs %s', (_, served) => {
    const other = findingOf(result.runs, plan, served);
    expect([other.outcome.kind, curveToApply(result, other)]).toEqual(['other-server', null]);
    expect(describeStanding(result, findingNow(result, other, plan), money)).toBeNull();
  });
});

describe('a plan that passes its check', () => {
  const result = resultOf([simulate(5, { target })]);
  const finding = findingOf(result.runs, planAt(5));

  test('has no limit to apply or import', () => {
    expect([curveToApply(result, finding), importedCurves(result)]).toEqual([null, []]);
  });

  test.each([
    ['less traffic', 'holds', 4, {}],
    ['another price', 'holds', 5, { prices: { gpuHourUsd: { h200: 1 } } }],
    ['more traffic', 'rate-not-reached', 6, {}],
    ['more replicas', undefined, 10, { fleet: { minReplicas: 2 } }],
    ['longer prompts', undefined, 5, { traffic: { inputTokens: 200 } }],
    ['a shared prefix', undefined, 5, { traffic: { sharedPrefixShare: 0.5 } }],
    ['a tighter target', undefined, 5, { target: { ttftMs: 400 } }],
    ['another GPU', undefined, 5, { curves: [{ ...PROMISE, gpu: 'b200' }] }],
  ])('with %s: %s', (_, kind, peakPerS, changes) => {
    expect(findingNow(result, finding, planAt(peakPerS, changes))?.outcome.kind).toBe(kind);
  });

  test('is still read if it was kept without the replica’s settings', () => {
    const { settings: _settings, ...deployment } = finding.deployment;
    expect(findingNow(result, { ...finding, deployment }, planAt(5)).outcome.kind).toBe('holds');
  });
});

test.each([
  ['holds', 5, 5, {}],
  ['rate-not-reached', 5, 4, {}],
  ['other-lengths', 5, 5, { tokens: 40 }],
  ['no-rate-found', 5, 30, {}],
  ['fails', 54, 18, {}],
])('%s: a peak of %d checked at %d', (kind, peakPerS, rate, options) => {
  expect(findingOf([simulate(rate, { target, ...options })], planAt(peakPerS)).outcome).toEqual({ kind });
});

test('a plan of agents holds only for as many sessions as were tried', () => {
  const plan = { ...planAt(5), sessions: { atPeak: 50, historyShare: 0.9, tokPerSEach: 10 } };
  const run = simulate(5, { target });
  const kindWith = (sessions) => findingOf([{ ...run, arrivals: { ...run.arrivals, sessions } }], plan).outcome.kind;
  expect([kindWith(50), kindWith(10)]).toEqual(['holds', 'rate-not-reached']);
});

test('a batch has no peak to find anything about', () => {
  const plan = planOf({ traffic: { batch: { requests: 1e6, deadlineHours: 10 } } });
  expect(findingOf([simulate(5, { target })], plan)).toBeNull();
});

describe.each([
  ['chat', { model: 'deepseek-r1' }],
  ['agents', { model: 'deepseek-r1', traffic: { sessions: { atPeak: 500 }, inputTokens: 60_000, outputTokens: 500 } }],
])('a check of a plan for %s', (_, scenario) => {
  const plan = planOf(scenario, { target: { ttftMs: 20_000 } });
  const settingsOf = (option) => deploymentOfPlan(plan, option).settings;
  const ofEachKind = new Map(
    plan.options.map((option) => [techniquesOf(option.server).join().replace(/\d/g, ''), option]),
  );

  test.each([...ofEachKind])('keeps the replica as it was laid out, at the capacity found: %s', (_, option) => {
    const { inputTokens, outputTokens, arrivals } = settingsOfPlan(plan, option);
    const askedPerS = Number(((0.9 * option.capacityTokPerS) / outputTokens).toPrecision(2));
    const sessions = plan.sessions && Math.ceil((askedPerS * outputTokens) / plan.sessions.tokPerSEach);
    const met = { ...simulate(1), arrivals: { askedPerS, tokPerSPerUser: 25, sessions }, warnings: [] };
    const missed = { ...met, meetsTarget: false, arrivals: { ...met.arrivals, askedPerS: 2 * askedPerS } };
    const load = { asked: { inputTokens, outputTokens }, sharedPrefixShare: arrivals.sessions?.historyShare ?? 0 };
    const curve = curveOfCheck(resultOf([missed, met], load), deploymentOfPlan(plan, option));
    const applied = planOf(withProbedCurve(plan.scenario, curve)).verdict.option;
    expect([applied.key, settingsOf(applied)]).toEqual([option.key, settingsOf(option)]);
    expect(applied.capacityTokPerS / (askedPerS * outputTokens)).toBeCloseTo(1, 3);
  });
});
