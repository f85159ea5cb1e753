import { z } from 'zod';
import { closedBillOf, seatBillOf } from '../analysis/alternatives';
import { type ApiBill, compareHosted, type HostedComparison, OBSTACLES } from '../analysis/hosted';
import { purchaseOf } from '../analysis/purchase';
import { fleetsOf, lowestWayOf } from '../analysis/ways';
import { isUpperBound } from '../cost/api-price';
import { followLoad, loadOf, POLICIES } from '../cost/follow-load';
import { checkDateOf } from '../cost/hosted-price';
import { serverPriceSourceOf } from '../cost/ownership';
import type { Option } from '../options/pricing';
import type { Plan } from '../plan/plan';
import { perPerson } from '../scenario/volume';
import { usdToBudget } from '../wording/option';
import { figure, reportServer, serverSchema } from './terms';

const ruledOutBy = z.enum(OBSTACLES).nullable().describe('Why this price cannot decide');

const apiBillSchema = z.strictObject({
  monthlyUsd: z.number(),
  isUpperBound: z.boolean().describe('The traffic is cached, but the cached price is unknown'),
  usdPerMillion: z
    .strictObject({ input: z.number(), cachedInput: figure, cacheWrite: figure, output: z.number() })
    .describe('The rates that apply to this traffic today, after any tier or batch rate'),
  usdPerPersonPerMonth: figure,
  ruledOutBy,
});

const fleetSchema = z.strictObject({
  monthlyUsd: z.number(),
  budgetUsd: figure.describe('The figure to budget'),
  setup: serverSchema,
  billedGpus: z.number(),
  usdPerGpuHour: z.number(),
});

const hostedSchema = apiBillSchema.extend({
  breakEvenOutputTokensPerMonth: figure.describe('The first volume at which self-hosting is cheaper; null is never'),
  lastingBreakEvenOutputTokensPerMonth: figure.describe('The volume from which it stays cheaper'),
  breakEvenSetup: serverSchema.nullable(),
  isCheaper: z.boolean().nullable(),
  provider: z.string().nullable(),
  date: z.string().nullable(),
  checked: z.iso.date().nullable().describe('When this price was last checked with its provider'),
});

const rentedSchema = fleetSchema.extend({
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

const ownedSchema = fleetSchema.extend({
  serverPrice: z.enum(['yours', 'listed', 'assumed']),
  servers: figure.describe('Null for a batch, as is the rest of the purchase'),
  purchaseUsd: figure,
  savingUsdPerMonth: figure,
  paybackMonth: figure.describe('Against the cheapest rented fleet; null is never'),
  paybackMonthsAtEnds: z.array(figure),
  againstCommitted: z
    .strictObject({ monthlyUsd: z.number(), termMonths: figure, paybackMonth: figure })
    .nullable()
    .describe('The payback against the lowest committed rent. `termMonths` is null for your own quote'),
});

export const hostingSchema = z.strictObject({
  rented: rentedSchema.nullable().describe('The cheapest rented fleet, whichever way is chosen'),
  owned: ownedSchema.nullable().describe('The cheapest fleet of servers that you buy'),
  hosted: hostedSchema.nullable().describe('The same traffic on a hosted API'),
  lowestWay: z
    .enum(['rented', 'owned', 'hosted'])
    .nullable()
    .describe('Null unless one leads by more than the range, on a price that is not assumed'),
  closed: apiBillSchema
    .extend({ model: z.string(), date: z.iso.date() })
    .nullable()
    .describe('The same tokens on `prices.closedModel`. It says nothing of quality'),
  seats: z
    .strictObject({ monthlyUsd: z.number(), seats: z.number(), usdPerSeat: z.number(), ruledOutBy })
    .nullable()
    .describe('Null without `prices.seatUsdPerMonth` and `traffic.people`'),
});

function reportApiBill(bill: ApiBill & Pick<HostedComparison, 'ruledOutBy'>, { scenario }: Plan) {
  const { input, cachedInput = null, cacheWrite = null, output } = bill.rates;
  return {
    monthlyUsd: bill.monthlyUsd,
    isUpperBound: isUpperBound(bill),
    usdPerMillion: { input, cachedInput, cacheWrite, output },
    usdPerPersonPerMonth: perPerson(bill.monthlyUsd, scenario),
    ruledOutBy: bill.ruledOutBy,
  };
}

const reportHosted = ({ offer, breakEven, isCheaper }: HostedComparison) => ({
  breakEvenOutputTokensPerMonth: breakEven?.first ?? null,
  lastingBreakEvenOutputTokensPerMonth: breakEven?.lasting ?? null,
  breakEvenSetup: breakEven?.sizing ? reportServer(breakEven.sizing.server) : null,
  isCheaper,
  provider: offer.provider ?? null,
  date: offer.date ?? null,
  checked: checkDateOf(offer),
});

const reportFleet = (option: Option): z.infer<typeof fleetSchema> => ({
  monthlyUsd: option.bill.totalUsd,
  budgetUsd: usdToBudget(option),
  setup: reportServer(option.server),
  billedGpus: option.bill.billedGpus,
  usdPerGpuHour: option.price.usdPerGpuHour,
});

function reportOwned(owned: Option, plan: Plan): z.infer<typeof ownedSchema> {
  const purchase = purchaseOf(plan);
  return {
    ...reportFleet(owned),
    serverPrice: serverPriceSourceOf(owned.server.gpu.id, plan.scenario.ownership),
    servers: purchase?.servers ?? null,
    purchaseUsd: purchase?.usd ?? null,
    savingUsdPerMonth: purchase?.savingUsdPerMonth ?? null,
    paybackMonth: purchase?.paybackMonth ?? null,
    paybackMonthsAtEnds: purchase?.paybackMonthsAtEnds ?? [],
    againstCommitted: purchase?.againstCommitted ?? null,
  };
}

/** Each way to serve the traffic. It is null where its price is unknown. */
export function reportHosting(plan: Plan): z.infer<typeof hostingSchema> {
  const { rented, owned } = fleetsOf(plan);
  const hosted = compareHosted(plan);
  const closed = closedBillOf(plan);
  return {
    rented: rented && {
      ...reportFleet(rented),
      basis: rented.price.basis,
      scaling: followLoad(rented.replica, plan.usage, loadOf(plan.scenario)),
    },
    owned: owned && reportOwned(owned, plan),
    hosted: hosted && { ...reportApiBill(hosted, plan), ...reportHosted(hosted) },
    lowestWay: lowestWayOf(plan),
    closed: closed && { ...reportApiBill(closed, plan), model: closed.offer.model, date: closed.offer.date },
    seats: seatBillOf(plan),
  };
}
