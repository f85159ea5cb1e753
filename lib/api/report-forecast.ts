import { z } from 'zod';
import { type Forecast, forecastOf } from '../analysis/forecast';
import type { Plan } from '../plan/plan';
import { figure } from './terms';

const committedSchema = z.strictObject({
  gpus: z.number().describe('0 where no commitment saves money'),
  gpu: z.string().nullable(),
  engine: z.string().nullable(),
  termMonths: figure.describe('It is renewed for as long as a whole term fits'),
  usdPerGpuHour: figure,
  totalUsd: z.number().describe('With the rest of the fleet on demand'),
  budgetUsd: figure,
  lossWithoutGrowthUsd: z.number().describe('Against on demand, if the traffic stays as typed. Negative is a saving'),
});

const totals = { onDemandUsd: figure, ownedUsd: figure, hostedUsd: figure, closedUsd: figure, seatsUsd: figure };

export const forecastSchema = z
  .strictObject({
    ...totals,
    onDemandBudgetUsd: figure.describe('The total to budget. Null where the bills are measured'),
    ownedBudgetUsd: figure,
    committed: committedSchema.nullable().describe('The best commitment. Null where no term price is known'),
    byMonth: z.array(z.strictObject({ outputTokens: z.number(), ...totals, committedUsd: figure })),
  })
  .nullable()
  .describe(
    "Totals over the scenario's `forecast`. A way that is ruled out or unpriced is null, as is all of it for a batch",
  );

function reportCommitted({ committed, onDemand, volumes }: Forecast): z.infer<typeof committedSchema> | null {
  if (committed === 'unpriced' || !onDemand) return null;
  const made = committed === 'dearer' ? null : committed;
  const { totalUsd, budgetUsd } = made ?? onDemand;
  const server = made?.fleets[0]?.server;
  return {
    gpus: made?.gpus ?? 0,
    gpu: server?.gpu.id ?? null,
    engine: server?.engine.id ?? null,
    termMonths: made && (made.contract.termMonths ?? volumes.length),
    usdPerGpuHour: made?.contract.usdPerGpuHour ?? null,
    totalUsd,
    budgetUsd,
    lossWithoutGrowthUsd: made?.lossWithoutGrowthUsd ?? 0,
  };
}

export function reportForecast(plan: Plan): z.infer<typeof forecastSchema> {
  const forecast = forecastOf(plan);
  if (!forecast) return null;
  const { volumes, onDemand, committed, owned, hosted, closed, seats } = forecast;
  const byWay = (usdOf: (outlook: NonNullable<typeof hosted>) => number | undefined) => ({
    onDemandUsd: (onDemand && usdOf(onDemand)) ?? null,
    ownedUsd: (owned && usdOf(owned)) ?? null,
    hostedUsd: (hosted && usdOf(hosted)) ?? null,
    closedUsd: (closed && usdOf(closed)) ?? null,
    seatsUsd: (seats && usdOf(seats)) ?? null,
  });
  return {
    ...byWay(({ totalUsd }) => totalUsd),
    onDemandBudgetUsd: onDemand?.budgetUsd ?? null,
    ownedBudgetUsd: owned?.budgetUsd ?? null,
    committed: reportCommitted(forecast),
    byMonth: volumes.map((outputTokens, month) => ({
      outputTokens,
      ...byWay(({ monthlyUsd }) => monthlyUsd[month]),
      committedUsd: typeof committed === 'string' ? null : (committed.monthlyUsd[month] ?? null),
    })),
  };
}
