import type { TaxSide } from '../advice/compile-tax';
import { type Capacity, capacityOfExisting } from '../analysis/existing-gpus';
import type { Option } from '../options/pricing';
import type { RuledOut, SizedOption } from '../options/sizing';
import { ttftAt } from '../performance/load-points';
import type { Plan } from '../plan/plan';
import { describeTtftStatistic } from '../wording/option';
import { describeVerdict } from '../wording/verdict';
import { reportHosting } from './report-hosting';

// No object spread here: in V8 it made a report cost as much as the plan itself.
function reportOption(option: SizedOption | Option, { scenario: { target } }: Plan) {
  const { setup, point, curve, capacityRange } = option;
  const priced = 'bill' in option ? option : null;
  const range = priced?.billRange;
  return {
    engine: setup.engine.id,
    gpu: setup.gpu.id,
    gpusPerReplica: setup.gpusPerReplica,
    replicas: option.replicas,
    concurrency: point.concurrency,
    outputTokPerS: point.outputTokPerS,
    ttftMs: ttftAt(point.ttftMs, target.ttftPercentile),
    ttftStatistic: describeTtftStatistic(option, target.ttftPercentile),
    limitedBy: point.limitedBy,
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
    range: capacityRange && {
      capacityTokPerS: capacityRange,
      replicas: { low: range?.low.replicas ?? null, high: range?.high?.replicas ?? null },
      monthlyUsd: { low: range?.low.totalUsd ?? null, high: range?.high?.totalUsd ?? null },
    },
    warnings: option.warnings,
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
    measuredRun: basis && {
      origin: basis.origin,
      date: basis.date ?? null,
      engineVersion: basis.engineVersion ?? null,
      inputTokens: basis.inputTokens,
      outputTokens: basis.outputTokens,
    },
  });
}

const reportRuledOut = ({ setup, code, reason }: RuledOut) => ({
  engine: setup.engine.id,
  gpu: setup.gpu.id,
  gpusPerReplica: setup.gpusPerReplica,
  code,
  reason,
});

const reportTaxSide = ({ engine, waitSeconds, bill }: TaxSide) => ({
  engine: engine.id,
  waitSeconds,
  oneChangeUsd: bill?.oneChangeUsd ?? null,
  changesUsdPerMonth: bill?.changesUsd ?? null,
});

function reportCapacity(capacity: Capacity | null) {
  if (!capacity) return null;
  const { option, ...figures } = capacity;
  return { gpusPerReplica: option.setup.gpusPerReplica, evidence: option.evidence, ...figures };
}

/** A plan as plain JSON, for the CLI and the HTTP API. Money is in US dollars; unknown is null. */
export function reportPlan(plan: Plan) {
  const { verdict, comparison, compileTax, scenario } = plan;
  const text = describeVerdict(plan);
  return {
    verdict: {
      engine: verdict.engine,
      confidence: verdict.confidence,
      rules: verdict.matchingRules.map(({ id }) => id),
      decidedBy: verdict.decidedBy,
      headline: text.headline,
      reasons: [text.hostingNotice ?? '', ...text.reasons, text.confidence, ...text.caveats].filter(Boolean),
      flips: verdict.flips,
      option: verdict.option && reportOptionInFull(verdict.option, plan),
    },
    ...reportHosting(plan),
    options: [...plan.options, ...plan.unpriced].map((option) => reportOption(option, plan)),
    comparison: comparison && {
      source: comparison.sample.source,
      options: verdict.standings.map(({ option }) => reportOptionInFull(option, plan)),
      missedTarget: comparison.missedTarget,
    },
    compileTax: compileTax && {
      baseline: reportTaxSide(compileTax.baseline),
      compiled: reportTaxSide(compileTax.compiled),
      canRunHere: compileTax.canRunHere,
      requiredSpeedup: compileTax.requiredSpeedup,
      speedup: compileTax.speedup,
      breakEven: compileTax.breakEven,
    },
    existingGpus:
      scenario.fleet.existing &&
      capacityOfExisting(plan, scenario.fleet.existing).map(({ engine, best, likeForLike, reason }) => ({
        engine: engine.id,
        best: reportCapacity(best),
        likeForLike: reportCapacity(likeForLike),
        reason,
      })),
    ruledOut: plan.ruledOut.map(reportRuledOut),
    scenario,
  };
}
