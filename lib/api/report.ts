import type { Comparison } from '../advice/comparison';
import type { Verdict } from '../advice/verdict';
import { compileTaxOf, type TaxSide } from '../analysis/compile-tax';
import { capacityOfExisting, type ExistingFleet } from '../analysis/existing-gpus';
import { findingsOf } from '../analysis/findings';
import { flipsOf } from '../analysis/flips';
import { nearestTargetOf } from '../analysis/nearest-target';
import { savingsOf } from '../analysis/savings';
import { tuningOf } from '../analysis/tuning';
import type { Curve } from '../catalog/schema';
import { keyOf, setupOfRun, variantOf } from '../options/context';
import type { Option, SizedOption } from '../options/pricing';
import { byBill } from '../options/pricing';
import type { RuledOut } from '../options/sizing';
import { ttftAt } from '../performance/load-points';
import { kvPoolTokens } from '../performance/memory';
import { isSpeculative, layoutOf } from '../performance/server';
import type { Plan } from '../plan/plan';
import { perPerson } from '../scenario/volume';
import { describeObstacle } from '../wording/hosting';
import { launchCommandOf } from '../wording/launch/launch';
import { describeTtftStatistic } from '../wording/option-detail';
import { describeRuledOut, wordedWarnings } from '../wording/reasons';
import { describeNearestTarget, describeTrafficAnswer } from '../wording/traffic';
import { describeVerdict } from '../wording/verdict';
import { reportHosting } from './report-hosting';
import { reportTraffic } from './report-traffic';

// No object spread here: in V8 it made a report cost as much as the plan itself.
function reportOption(option: SizedOption | Option, { scenario: { target }, workload }: Plan) {
  const { server, point, curve } = option;
  const kvPrecision = server.kvPrecision ?? curve.basis?.kvPrecision ?? null;
  const priced = 'bill' in option ? option : null;
  const range = priced?.billRange;
  const split = curve.basis?.disaggregated;
  return {
    engine: server.engine.id,
    gpu: server.gpu.id,
    gpusPerReplica: server.gpusPerReplica,
    layout: layoutOf(server),
    disaggregated: split ? { prefillGpus: split.prefillGpus, decodeGpus: split.decodeGpus } : null,
    isSpeculative: curve.basis !== null && isSpeculative(curve.basis),
    canWin: priced !== null && priced.exclusion === null,
    cannotWinBecause: priced ? priced.exclusion : ('no-price' as const),
    replicas: option.replicas,
    concurrency: point.concurrency,
    outputTokPerS: point.outputTokPerS,
    plannedOutputTokPerS: option.capacityTokPerS,
    // A split deployment has a pool on each side, and its sources give the size of neither.
    kvPoolTokens: split ? null : kvPoolTokens({ ...server, kvPrecision }, workload) || null,
    ttftMs: ttftAt(point.ttftMs, target.ttftPercentile),
    ttftStatistic: describeTtftStatistic(option, target.ttftPercentile),
    limitedBy: point.limitedBy,
    cacheHitShare: option.cacheHitShare,
    sessionLimit: option.sessionLimit,
    evidence: option.evidence,
    isThroughputDerived: point.isThroughputDerived,
    source: curve.basis?.source ?? null,
    usdPerGpuHour: priced?.price.usdPerGpuHour ?? null,
    usdPerMillionOutputAtFullLoad: priced?.atFullLoad.allOnOutput ?? null,
    usdPerMillionOutputAtYourTraffic: priced?.atYourTraffic.allOnOutput ?? null,
    monthlyUsd: {
      gpus: priced?.bill.gpusUsd ?? null,
      changes: priced?.bill.changesUsd ?? null,
      total: priced?.bill.totalUsd ?? null,
    },
    range: option.range && {
      capacityTokPerS: { low: option.range.low?.outputTokPerS ?? null, high: option.range.high.outputTokPerS },
      replicas: { low: range?.low.replicas ?? null, high: range?.high?.replicas ?? null },
      monthlyUsd: { low: range?.low.totalUsd ?? null, high: range?.high?.totalUsd ?? null },
    },
    warnings: wordedWarnings(option),
  };
}

/** For the few set-ups that a verdict rests on. On all of several hundred, it would double an answer's size. */
function reportOptionInFull(option: Option, plan: Plan) {
  const {
    point,
    curve: { basis },
  } = option;
  return Object.assign(reportOption(option, plan), {
    tokPerSPerUser: point.outputTokPerS / point.concurrency,
    billedGpus: option.bill.billedGpus,
    utilisation: option.utilisation,
    usdPerMillion: { atFullLoad: option.atFullLoad, atYourTraffic: option.atYourTraffic },
    usdPerRequest: option.usdPerRequest,
    usdPerPersonPerMonth: perPerson(option.bill.totalUsd, plan.scenario),
    measuredRun: basis && {
      origin: basis.origin,
      date: basis.date ?? null,
      engineVersion: basis.engineVersion ?? null,
      inputTokens: basis.inputTokens,
      outputTokens: basis.outputTokens,
    },
  });
}

const reportRuledOut = (ruledOut: RuledOut) => ({
  engine: ruledOut.server.engine.id,
  gpu: ruledOut.server.gpu.id,
  gpusPerReplica: ruledOut.server.gpusPerReplica,
  code: ruledOut.code,
  reason: describeRuledOut(ruledOut),
});

const reportTaxSide = ({ engine, waitSeconds, bill }: TaxSide) => ({
  engine: engine.id,
  waitSeconds,
  oneChangeUsd: bill?.oneChangeUsd ?? null,
  changesUsdPerMonth: bill?.changesUsd ?? null,
});

function reportCapacity(capacity: ExistingFleet | null) {
  if (!capacity) return null;
  const { sizing, ...figures } = capacity;
  return { gpusPerReplica: sizing.server.gpusPerReplica, evidence: sizing.evidence, ...figures };
}

function decidedBy({ option, tieBreak, comparison }: Verdict): 'money' | 'tie-break' | 'rule-of-thumb' {
  if (option && !tieBreak) return 'money';
  return comparison ? 'tie-break' : 'rule-of-thumb';
}

function reportComparison({ pair, rivals, missedTarget }: Comparison, plan: Plan) {
  const [sample] = pair.runs;
  const optionOf = (run: Curve) =>
    plan.options.find(({ key }) => key === keyOf(setupOfRun(plan, run), variantOf(run))) ??
    plan.summaries.find(({ engine }) => engine.id === run.engine)?.best ??
    [];
  return {
    source: sample.source,
    gpu: sample.gpu,
    options: pair.runs
      .flatMap(optionOf)
      .sort(byBill)
      .map((option) => reportOptionInFull(option, plan)),
    rivals: rivals.map(({ engine, relativeSpeed, bill }) => ({
      engine: engine.id,
      relativeSpeed,
      monthlyUsd: bill.totalUsd,
    })),
    missedTarget: missedTarget.map(({ id }) => id),
  };
}

/** A plan as plain JSON, for the CLI and the HTTP API. Money is in US dollars; unknown is null. */
export function reportPlan(plan: Plan) {
  const { verdict, scenario } = plan;
  const compileTax = compileTaxOf(plan);
  const text = describeVerdict(plan);
  const nearest = nearestTargetOf(plan);
  return {
    verdict: {
      engine: verdict.engine,
      confidence: verdict.confidence,
      rules: verdict.matchingRules.map(({ id }) => id),
      decidedBy: decidedBy(verdict),
      headline: text.headline,
      reasons: [
        text.hostingNotice ?? '',
        ...text.reasons,
        ...describeTrafficAnswer(plan),
        nearest ? describeNearestTarget(nearest, plan) : '',
        text.confidence,
        ...text.caveats,
      ].filter(Boolean),
      doubt: verdict.doubt,
      findings: findingsOf(plan).map(({ kind }) => kind),
      flips: flipsOf(plan),
      tuning: tuningOf(plan),
      option: verdict.option && reportOptionInFull(verdict.option, plan),
      launchCommand: launchCommandOf(plan),
    },
    savings: savingsOf(plan).map(({ change, option }) => ({
      ...change,
      monthlyUsd: option.bill.totalUsd,
      engine: option.server.engine.id,
      gpu: option.server.gpu.id,
      evidence: option.evidence,
    })),
    ...reportTraffic(plan),
    ...reportHosting(plan),
    options: [...plan.options, ...plan.unpriced].map((option) => reportOption(option, plan)),
    comparison: verdict.comparison && reportComparison(verdict.comparison, plan),
    compileTax: {
      baseline: reportTaxSide(compileTax.baseline),
      compiled: reportTaxSide(compileTax.compiled),
      canRunHere: compileTax.canRunHere,
      requiredSpeedup: compileTax.requiredSpeedup,
      speedup: compileTax.speedup,
      breakEven: compileTax.breakEven,
    },
    existingGpus:
      scenario.fleet.existing &&
      capacityOfExisting(plan, scenario.fleet.existing).map((each) => ({
        engine: each.engine.id,
        best: reportCapacity(each.best),
        likeForLike: reportCapacity(each.likeForLike),
        reason: each.best ? null : describeObstacle(each),
      })),
    ruledOut: plan.ruledOut.map(reportRuledOut),
    scenario,
  };
}
