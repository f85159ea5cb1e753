import { z } from 'zod';
import { compareHosted, type HostedComparison } from '../analysis/hosted';
import { rentOrOwn } from '../analysis/rent-or-own';
import { followLoad, loadOf, POLICIES } from '../cost/follow-load';
import { checkDateOf } from '../cost/hosted-price';
import type { Plan } from '../plan/plan';
import { perPerson } from '../scenario/volume';
import { figure, reportServer, serverSchema } from './terms';

const hostedSchema = z.strictObject({
  monthlyUsd: z.number(),
  breakEvenOutputTokensPerMonth: figure.describe('The first volume at which self-hosting is cheaper; null is never'),
  lastingBreakEvenOutputTokensPerMonth: figure.describe('The volume from which it stays cheaper'),
  breakEvenSetup: serverSchema.nullable(),
  isCheaper: z.boolean().nullable(),
  ruledOutBy: z.enum(['on-site-data', 'fine-tune', 'withdrawn']).nullable().describe('Why this price cannot decide'),
  provider: z.string().nullable(),
  date: z.string().nullable(),
  checked: z.iso.date().nullable().describe('When this price was last checked with its provider'),
  usdPerMillion: z.strictObject({ input: z.number(), cachedInput: figure, output: z.number() }),
  usdPerPersonPerMonth: figure,
});

const rentedSchema = z.strictObject({
  monthlyUsd: z.number(),
  usdPerGpuHour: z.number(),
  basis: z.string(),
  scaling: z.record(
    z.enum(POLICIES),
    z.strictObject({
      monthlyUsd: z.number(),
      peakReplicas: z.number(),
      startsPerDay: z.number(),
      worstWaitSeconds: z.number().describe('The longest that a request waits for a replica to start'),
    }),
  ),
});

const ownedSchema = z.strictObject({
  monthlyUsd: z.number(),
  usdPerGpuHour: z.number(),
  servers: z.number(),
  purchaseUsd: z.number(),
  savingUsdPerMonth: figure,
  paybackMonth: figure,
  paybackMonthsAtEnds: z.array(figure),
});

export const hostingSchema = z.strictObject({
  hosted: hostedSchema.nullable().describe('The same traffic on a hosted API'),
  rented: rentedSchema.nullable().describe("The verdict's engine and GPU, rented"),
  owned: ownedSchema.nullable().describe('The same, in servers that you buy'),
});

function reportHosted({ offer, monthlyUsd, breakEven, ruledOutBy, isCheaper }: HostedComparison) {
  return {
    monthlyUsd,
    breakEvenOutputTokensPerMonth: breakEven?.first ?? null,
    lastingBreakEvenOutputTokensPerMonth: breakEven?.lasting ?? null,
    breakEvenSetup: breakEven?.sizing ? reportServer(breakEven.sizing.server) : null,
    isCheaper,
    ruledOutBy,
    provider: offer.provider ?? null,
    date: offer.date ?? null,
    checked: checkDateOf(offer),
    usdPerMillion: { input: offer.input, cachedInput: offer.cachedInput ?? null, output: offer.output },
  };
}

/** The other ways to serve the verdict's traffic. Each is null where its price is unknown. */
export function reportHosting(plan: Plan): z.infer<typeof hostingSchema> {
  const hosted = compareHosted(plan);
  const { rented, owned, purchase } = rentOrOwn(plan);
  return {
    hosted: hosted && { ...reportHosted(hosted), usdPerPersonPerMonth: perPerson(hosted.monthlyUsd, plan.scenario) },
    rented: rented && {
      monthlyUsd: rented.bill.totalUsd,
      usdPerGpuHour: rented.price.usdPerGpuHour,
      basis: rented.price.basis,
      scaling: followLoad(rented.replica, plan.usage, loadOf(plan.scenario)),
    },
    owned: owned &&
      purchase && {
        monthlyUsd: owned.bill.totalUsd,
        usdPerGpuHour: owned.price.usdPerGpuHour,
        servers: purchase.servers,
        purchaseUsd: purchase.usd,
        savingUsdPerMonth: purchase.savingUsdPerMonth,
        paybackMonth: purchase.paybackMonth,
        paybackMonthsAtEnds: purchase.paybackMonthsAtEnds,
      },
  };
}
