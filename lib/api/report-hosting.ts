import { compareHosted, type HostedComparison } from '../analysis/hosted';
import { rentOrOwn } from '../analysis/rent-or-own';
import { followLoad, loadOf } from '../cost/follow-load';
import { checkDateOf } from '../cost/hosted-price';
import type { Plan } from '../plan/plan';
import { perPerson } from '../scenario/volume';

function reportHosted({ offer, monthlyUsd, breakEven, ruledOutBy, isCheaper }: HostedComparison) {
  const server = breakEven?.sizing.server;
  return {
    monthlyUsd,
    breakEvenOutputTokensPerMonth: breakEven?.first ?? null,
    lastingBreakEvenOutputTokensPerMonth: breakEven?.lasting ?? null,
    breakEvenSetup: server
      ? { engine: server.engine.id, gpu: server.gpu.id, gpusPerReplica: server.gpusPerReplica }
      : null,
    isCheaper,
    ruledOutBy,
    provider: offer.provider ?? null,
    date: offer.date ?? null,
    checked: checkDateOf(offer),
    usdPerMillion: { input: offer.input, cachedInput: offer.cachedInput ?? null, output: offer.output },
  };
}

/** The other ways to serve the verdict's traffic. Each is null where its price is unknown. */
export function reportHosting(plan: Plan) {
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
