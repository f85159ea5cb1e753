import { z } from 'zod';
import type { Option, SizedOption } from '../options/pricing';
import { isThroughputDerived } from '../performance/load-points';
import { kvPoolTokens, offloadTokens } from '../performance/memory';
import { LAYOUTS, layoutOf } from '../performance/server';
import type { Plan } from '../plan/plan';
import { perPerson } from '../scenario/volume';
import { describeTtftStatistic } from '../wording/option-detail';
import { describeRuledOut, wordedWarnings } from '../wording/reasons';
import { evidenceSchema, figure, reportServer, serverSchema } from './terms';

const rangeSchema = z.strictObject({ low: figure, high: figure });

export const optionSchema = serverSchema.extend({
  layout: z.enum(LAYOUTS),
  draftTokens: z.int().describe('Tokens drafted in each step. 0 without speculation'),
  offloadTokens: z.number().describe('The history that one replica keeps in host memory. 0 without offload'),
  disaggregated: z.strictObject({ prefillGpus: z.int(), decodeGpus: z.int() }).nullable(),
  isSpeculative: z.boolean(),
  canWin: z.boolean(),
  cannotWinBecause: z.string().nullable(),
  replicas: z.number(),
  concurrency: z.number().describe('Requests at once on one replica'),
  outputTokPerS: z.number().describe('Of one replica: the central figure'),
  plannedOutputTokPerS: z.number().describe('What sized the fleet'),
  kvPoolTokens: figure.describe('What the KV pool of one replica holds'),
  ttftMs: figure,
  ttftStatistic: z.string(),
  limitedBy: z.string(),
  cacheHitShare: z.number(),
  sessionLimit: z.string().nullable().describe('What limits the sessions on one replica. Null without sessions'),
  evidence: evidenceSchema,
  isThroughputDerived: z.boolean().describe('The source gave latency alone'),
  source: z.string().nullable().describe('Whose measured curve is behind the figures. Null for an estimate'),
  usdPerGpuHour: figure,
  usdPerMillionOutputAtFullLoad: figure,
  usdPerMillionOutputAtYourTraffic: figure,
  monthlyUsd: z.strictObject({ gpus: figure, changes: figure, upkeep: figure, total: figure }),
  range: z
    .strictObject({ capacityTokPerS: rangeSchema, replicas: rangeSchema, monthlyUsd: rangeSchema })
    .nullable()
    .describe('The 80% range. Null for a measurement'),
  warnings: z.array(z.strictObject({ code: z.string(), message: z.string() })),
});

function reportOption(option: SizedOption | Option, { scenario, workload }: Plan): z.infer<typeof optionSchema> {
  const { server, point, curve } = option;
  const { ttftPercentile } = scenario.target;
  const priced = 'bill' in option ? option : null;
  const range = priced?.billRange;
  const { split } = server;
  // Not spread: in Node 20, a literal that starts with a spread is slow to build, and an answer has hundreds of these.
  const { engine, gpu, gpusPerReplica } = reportServer(server);
  return {
    engine,
    gpu,
    gpusPerReplica,
    layout: layoutOf(server),
    draftTokens: server.draftTokens,
    offloadTokens: offloadTokens(server, workload),
    disaggregated: split ? { prefillGpus: split.prefillGpus, decodeGpus: split.decodeGpus } : null,
    isSpeculative: server.draftTokens > 0,
    canWin: priced !== null && priced.exclusion === null,
    cannotWinBecause: priced ? priced.exclusion : 'no-price',
    replicas: option.replicas,
    concurrency: point.concurrency,
    outputTokPerS: point.outputTokPerS,
    plannedOutputTokPerS: option.capacityTokPerS,
    // A split deployment has a pool on each side, and its sources give the size of neither.
    kvPoolTokens: split ? null : kvPoolTokens(server, workload) || null,
    ttftMs: point.ttftMs,
    ttftStatistic: describeTtftStatistic(option, ttftPercentile),
    limitedBy: point.limitedBy,
    cacheHitShare: option.cacheHitShare,
    sessionLimit: option.sessionLimit,
    evidence: option.evidence,
    isThroughputDerived: isThroughputDerived(curve.basis),
    source: curve.basis?.source ?? null,
    usdPerGpuHour: priced?.price.usdPerGpuHour ?? null,
    usdPerMillionOutputAtFullLoad: priced?.atFullLoad.allOnOutput ?? null,
    usdPerMillionOutputAtYourTraffic: priced?.atYourTraffic.allOnOutput ?? null,
    monthlyUsd: {
      gpus: priced?.bill.gpusUsd ?? null,
      changes: priced?.bill.changesUsd ?? null,
      upkeep: priced?.bill.upkeepUsd ?? null,
      total: priced?.bill.totalUsd ?? null,
    },
    range: option.range && {
      capacityTokPerS: { low: option.range.low?.outputTokPerS ?? null, high: option.range.high.outputTokPerS },
      replicas: { low: range?.low.replicas ?? null, high: (range?.fallback ? null : range?.high?.replicas) ?? null },
      monthlyUsd: { low: range?.low.totalUsd ?? null, high: range?.high?.totalUsd ?? null },
    },
    warnings: wordedWarnings(option),
  };
}

const unitPricesSchema = z.strictObject({
  allOnOutput: z.number().describe('The whole cost over output tokens alone'),
  blended: z.number().describe('The whole cost over input and output tokens together'),
  input: z.number().describe('With `output`, a pair that adds up to the whole cost'),
  output: z.number(),
});

/** Only the verdict has this detail. On all of several hundred options, it would double an answer's size. */
export const chosenOptionSchema = optionSchema.extend({
  tokPerSPerUser: z.number(),
  billedGpus: z.number(),
  utilisation: z.number(),
  usdPerMillion: z.strictObject({ atFullLoad: unitPricesSchema, atYourTraffic: unitPricesSchema }),
  usdPerRequest: z.number(),
  usdPerPersonPerMonth: figure,
  measuredRun: z
    .strictObject({
      origin: z.string(),
      date: z.string().nullable(),
      engineVersion: z.string().nullable(),
      inputTokens: z.number(),
      outputTokens: z.number(),
    })
    .nullable(),
});

export function reportChosenOption(option: Option, plan: Plan): z.infer<typeof chosenOptionSchema> {
  const { point, curve } = option;
  const { basis } = curve;
  return {
    ...reportOption(option, plan),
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
  };
}

export const optionsSchema = z.strictObject({
  options: z.array(optionSchema).describe('Every set-up that meets the limits, cheapest first'),
  ruledOut: z.array(serverSchema.extend({ code: z.string(), reason: z.string() })),
});

export const reportOptions = (plan: Plan): z.infer<typeof optionsSchema> => ({
  options: [...plan.options, ...plan.unpriced].map((option) => reportOption(option, plan)),
  ruledOut: plan.ruledOut.map((each) => ({
    code: each.code,
    reason: describeRuledOut(each),
    ...reportServer(each.server),
  })),
});
