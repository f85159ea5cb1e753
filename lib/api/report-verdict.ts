import { z } from 'zod';
import type { Comparison } from '../advice/comparison';
import { findingsOf } from '../analysis/findings';
import { flipsOf } from '../analysis/flips';
import { nearestTargetOf } from '../analysis/nearest-target';
import { billsWithout, savingsOf } from '../analysis/savings';
import { tuningOf } from '../analysis/tuning';
import { precisionSchema } from '../catalog/schema';
import { launchCommandOf } from '../launch/launch';
import type { Plan } from '../plan/plan';
import { describeNearestTarget, describeTrafficAnswer } from '../wording/traffic';
import { describeVerdict } from '../wording/verdict';
import { chosenOptionSchema, reportChosenOption } from './report-options';
import { evidenceSchema, figure } from './terms';

const comparisonSchema = z.strictObject({
  source: z.string(),
  gpu: z.string(),
  rivals: z
    .array(z.strictObject({ engine: z.string(), relativeSpeed: z.number(), monthlyUsd: z.number() }))
    .describe("Each other engine on the verdict's hardware, at the speed that it showed in these runs"),
  missedTarget: z.array(z.string()),
});

export const verdictSchema = z.strictObject({
  verdict: z.strictObject({
    engine: z.string().nullable().describe('Null if nothing is viable'),
    confidence: z.enum(['clear', 'slight', 'tie', 'unranked']),
    rules: z.array(z.string()).describe('The rules of thumb that match'),
    headline: z.string(),
    reasons: z.array(z.string()),
    doubt: z.string().nullable().describe('Why the confidence is not higher'),
    findings: z.array(z.string()).describe('Their kinds, most important first'),
    flips: z.array(
      z.strictObject({
        input: z.string(),
        direction: z.enum(['above', 'below']),
        at: z.number(),
        until: figure.describe('Null if it lasts as far as we looked: a factor of 10 in volume, or 30 changes'),
        engine: z.string(),
      }),
    ),
    tuning: z
      .strictObject({
        assumes: z.enum(['tuned', 'defaults']).nullable(),
        tunedUsd: z.number(),
        defaultsUsd: z.number(),
        worstDefaultsUsd: z.number(),
      })
      .nullable()
      .describe('The server settings that the bill assumes, and the monthly bill with each. Null on your own runs'),
    without: z
      .array(z.strictObject({ allow: z.string(), monthlyUsd: figure }))
      .describe(
        'The bill with speculation or offload turned off, if the option uses it. Null if nothing would be viable',
      ),
    option: chosenOptionSchema.nullable(),
    launchCommand: z
      .string()
      .nullable()
      .describe(
        'A POSIX shell script that starts one replica, with its router if it needs one. It was not run on a GPU',
      ),
  }),
  savings: z
    .array(
      z.strictObject({
        precision: precisionSchema.optional(),
        allow: z.string().optional(),
        monthlyUsd: z.number(),
        engine: z.string(),
        gpu: z.string(),
        evidence: evidenceSchema,
      }),
    )
    .describe('Each choice of yours that would lower the bill, and the bill with it'),
  comparison: comparisonSchema.nullable().describe('The like-for-like measurements that say how sure the verdict is'),
});

const reportComparison = ({ pair: { runs }, rivals, missedTarget }: Comparison): z.infer<typeof comparisonSchema> => ({
  source: runs[0].source,
  gpu: runs[0].gpu,
  rivals: rivals.map(({ engine, relativeSpeed, bill }) => ({
    engine: engine.id,
    relativeSpeed,
    monthlyUsd: bill.totalUsd,
  })),
  missedTarget: missedTarget.map(({ id }) => id),
});

export function reportVerdict(plan: Plan): z.infer<typeof verdictSchema> {
  const { verdict } = plan;
  const text = describeVerdict(plan);
  const nearest = nearestTargetOf(plan);
  return {
    verdict: {
      engine: verdict.engine,
      confidence: verdict.confidence,
      rules: verdict.matchingRules.map(({ id }) => id),
      headline: text.headline,
      reasons: [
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
      without: billsWithout(plan).map(({ allow, option }) => ({ allow, monthlyUsd: option?.bill.totalUsd ?? null })),
      option: verdict.option && reportChosenOption(verdict.option, plan),
      launchCommand: launchCommandOf(plan),
    },
    savings: savingsOf(plan).map(({ change, option }) => ({
      ...change,
      monthlyUsd: option.bill.totalUsd,
      engine: option.server.engine.id,
      gpu: option.server.gpu.id,
      evidence: option.evidence,
    })),
    comparison: verdict.comparison && reportComparison(verdict.comparison),
  };
}
