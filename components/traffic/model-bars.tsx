import { hostedBillOf } from '@/lib/analysis/hosted';
import type { Plan } from '@/lib/plan/plan';
import { modelAndPrecision } from '@/lib/wording/model-table';
import { useMoney } from '../store';

function Bar({ usd, mostUsd, className }: { usd: number | undefined; mostUsd: number; className: string }) {
  return <div className={`h-1.5 rounded-r ${className}`} style={{ width: `${(100 * (usd ?? 0)) / mostUsd}%` }} />;
}

/** Each model's bill beside its hosted price, against the budget. The table holds the figures. */
export function ModelBars({ plans, budgetUsd }: { plans: readonly Plan[]; budgetUsd: number | null }) {
  const money = useMoney();
  const rows = plans.map((plan) => ({
    name: modelAndPrecision(plan),
    ownUsd: plan.verdict.option?.bill.totalUsd,
    hostedUsd: hostedBillOf(plan)?.monthlyUsd,
  }));
  const mostUsd = Math.max(1, budgetUsd ?? 0, ...rows.flatMap(({ ownUsd = 0, hostedUsd = 0 }) => [ownUsd, hostedUsd]));
  return (
    <figure className="space-y-2 text-xs">
      <figcaption className="flex flex-wrap gap-x-4 text-muted">
        <span>
          <span className="inline-block h-1.5 w-4 bg-accent" /> Self-hosted
        </span>
        <span>
          <span className="inline-block h-1.5 w-4 bg-edge" /> Hosted API
        </span>
        {budgetUsd && <span>Dashed line: your budget</span>}
        <span className="ml-auto">Full width: {money.compact(mostUsd)}</span>
      </figcaption>
      <div role="img" aria-label="The bills of the table below, as bars" className="grid grid-cols-[auto_1fr] gap-x-3">
        {rows.map(({ name, ownUsd, hostedUsd }) => (
          <div key={name} className="col-span-2 grid grid-cols-subgrid items-center">
            <span className="max-w-[45vw] truncate">{name}</span>
            <div className="relative space-y-0.5 py-1">
              <Bar usd={ownUsd} mostUsd={mostUsd} className="bg-accent" />
              <Bar usd={hostedUsd} mostUsd={mostUsd} className="bg-edge" />
              {budgetUsd && (
                <div
                  className="absolute inset-y-0 border-l border-dashed border-ink"
                  style={{ left: `${(100 * budgetUsd) / mostUsd}%` }}
                />
              )}
            </div>
          </div>
        ))}
      </div>
    </figure>
  );
}
