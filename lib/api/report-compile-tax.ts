import { z } from 'zod';
import { compileTaxOf, type TaxSide } from '../analysis/compile-tax';
import { overheadBeside } from '../cost/bill';
import type { Plan } from '../plan/plan';
import { figure } from './terms';

const sideSchema = z.strictObject({
  engine: z.string(),
  waitSeconds: z.number(),
  oneChangeUsd: figure,
  changesUsdPerMonth: figure.describe('With any upkeep beyond what both sides need'),
});

const changesSchema = z.union([figure, z.literal('any')]);

export const compileTaxSchema = z.strictObject({
  baseline: sideSchema,
  compiled: sideSchema,
  canRunHere: z.boolean(),
  requiredSpeedup: z.strictObject({ perToken: figure, wholeGpus: figure }).nullable().describe('0.15 is 15% faster'),
  speedup: z.strictObject({ value: z.number(), basis: z.enum(['measured', 'assumed']) }).nullable(),
  breakEven: z
    .strictObject({
      baselineUsdPerMillion: z.number(),
      challengerUsdPerMillion: z.number(),
      savingUsdPerMonth: z.number(),
      outputTokensPerMonth: figure,
      changesPerMonth: changesSchema,
      wholeGpus: z.strictObject({ first: figure, lasting: figure, flips: z.int(), isExact: z.boolean() }),
      wholeGpusChangesPerMonth: changesSchema,
    })
    .nullable()
    .describe('Inside it, null is never'),
});

const reportSide = ({ engine, waitSeconds, bill }: TaxSide, other: TaxSide) => ({
  engine: engine.id,
  waitSeconds,
  oneChangeUsd: bill?.oneChangeUsd ?? null,
  changesUsdPerMonth: bill && overheadBeside(bill, other.bill),
});

export function reportCompileTax(plan: Plan): z.infer<typeof compileTaxSchema> {
  const { baseline, compiled, canRunHere, requiredSpeedup, speedup, breakEven } = compileTaxOf(plan);
  return {
    baseline: reportSide(baseline, compiled),
    compiled: reportSide(compiled, baseline),
    canRunHere,
    requiredSpeedup,
    speedup,
    breakEven,
  };
}
