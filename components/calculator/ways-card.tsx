import type { ReactNode } from 'react';
import { hostedBillOf } from '@/lib/analysis/hosted';
import { rentOrOwn } from '@/lib/analysis/rent-or-own';
import { hostedProviderName } from '@/lib/catalog/hosted-list';
import type { Option } from '@/lib/options/pricing';
import type { Plan } from '@/lib/plan/plan';
import { describeTotal } from '@/lib/wording/option';
import { BillPlot, WAYS } from '../charts/bill-chart';
import { Settled, useMoney, usePlan } from '../store';
import { Swatch } from '../ui/engine-name';
import { JumpLink } from '../ui/jump-link';
import { Figure } from '../working/figure';

interface Way {
  id: keyof typeof WAYS;
  /** Null where it has no price, or is ruled out. */
  usd: number | null;
  figure: ReactNode;
  note: string;
}

const NO_PRICE = { usd: null, figure: '–', note: 'no price' };
const NOT_FOR_A_BATCH = { ...NO_PRICE, note: 'not for one batch' };
const RULED_OUT = {
  'on-site-data': 'data stays on site',
  'fine-tune': 'not for fine-tunes',
  withdrawn: 'offer withdrawn',
};

function useWays(plan: Plan): Way[] {
  const money = useMoney();
  const { rented, owned } = rentOrOwn(plan);
  const hosted = hostedBillOf(plan);
  const selfHosted = (option: Option, note: string) => ({
    usd: option.bill.totalUsd,
    figure: (
      <Figure option={option} step="total">
        {describeTotal(option, money)}
      </Figure>
    ),
    note,
  });
  const serverPrice = owned && plan.scenario.ownership.serverUsd[owned.server.gpu.id] ? 'your price' : 'assumed price';
  const { hostedProvider } = plan.scenario.prices;
  const listed = hostedProvider ? hostedProviderName(hostedProvider) : 'median provider';
  const seller = hosted?.offer.provider ? listed : 'your price';
  const api = hosted?.ruledOutBy
    ? { ...NO_PRICE, note: RULED_OUT[hosted.ruledOutBy] }
    : hosted && { usd: hosted.monthlyUsd, figure: money(hosted.monthlyUsd), note: seller };
  return [
    { id: 'rented', ...(rented ? selfHosted(rented, `${money(rented.price.usdPerGpuHour)}/GPU-hour`) : NO_PRICE) },
    {
      id: 'owned',
      ...(owned ? selfHosted(owned, serverPrice) : plan.usage.deadlineHours ? NOT_FOR_A_BATCH : NO_PRICE),
    },
    { id: 'hosted', ...(api ?? NO_PRICE) },
  ];
}

/** One element for every render, so that it redraws only once the inputs pause. */
const PLOT = (
  <Settled>
    <BillPlot />
  </Settled>
);

/** The rented, owned and hosted bills, and how each grows with traffic. */
export function WaysCard() {
  const plan = usePlan();
  const ways = useWays(plan);
  if (!plan.verdict.option) return null;
  const bills = ways.flatMap(({ usd }) => usd ?? []);
  const lowestUsd = bills.length > 1 ? Math.min(...bills) : undefined;
  return (
    <section aria-label="Rent, own or hosted API" className="card space-y-3 px-4 pt-4 pb-2 sm:px-5">
      <div className="grid grid-cols-3 gap-x-3">
        {ways.map(({ id, usd, figure, note }) => (
          <div key={id} data-bill={id} className="min-w-0 text-xs">
            <p className="flex flex-wrap items-baseline gap-x-1.5 font-medium">
              <Swatch colour={WAYS[id].colour} />
              <JumpLink to="hosting" className="explained">
                {WAYS[id].name}
              </JumpLink>
            </p>
            <p className="flex flex-wrap items-baseline gap-x-2">
              <span className="text-base font-semibold tracking-tight wrap-anywhere tabular-nums sm:text-xl">
                {figure}
              </span>
              {usd === lowestUsd && <span className="font-medium text-good max-sm:sr-only">lowest</span>}
            </p>
            <p className="wrap-anywhere text-muted">{note}</p>
          </div>
        ))}
      </div>
      {!plan.usage.deadlineHours && PLOT}
    </section>
  );
}
