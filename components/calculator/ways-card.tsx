import type { ReactNode } from 'react';
import { hostedBillOf } from '@/lib/analysis/hosted';
import { fleetsOf, lowestWayOf, type WayId } from '@/lib/analysis/ways';
import { hostedProviderName } from '@/lib/catalog/hosted-list';
import { isUpperBound } from '@/lib/cost/api-price';
import { serverPriceSourceOf } from '@/lib/cost/ownership';
import type { Option } from '@/lib/options/pricing';
import type { Plan } from '@/lib/plan/plan';
import { describeTotal } from '@/lib/wording/option';
import { RULED_OUT_BRIEFLY } from '@/lib/wording/way';
import { BillPlot, WAYS } from '../charts/bill-chart';
import { settled } from '../pace';
import { useMoney, usePlan } from '../store';
import { Swatch } from '../ui/engine-name';
import { JumpLink } from '../ui/jump-link';
import { Figure } from '../working/figure';

interface Way {
  figure: ReactNode;
  note: string;
}

const withoutFigure = (note: string): Way => ({ figure: '–', note });
const NO_PRICE = withoutFigure('no price');
const SERVER_PRICES = { yours: 'your price', listed: 'list price', assumed: 'assumed price' };

function useWays(plan: Plan): [WayId, Way][] {
  const money = useMoney();
  const { prices, ownership, operations } = plan.scenario;
  const { rented, owned } = fleetsOf(plan);
  const hosted = hostedBillOf(plan);
  const selfHosted = (option: Option, note: string): Way => ({
    figure: (
      <Figure option={option} step="total">
        {describeTotal(option, money)}
      </Figure>
    ),
    note,
  });
  function rent(): Way {
    if (operations.dataStaysOnSite) return withoutFigure(RULED_OUT_BRIEFLY['on-site-data']);
    return rented ? selfHosted(rented, `${money(rented.price.usdPerGpuHour)}/GPU-hour`) : NO_PRICE;
  }
  function own(): Way {
    if (!owned) return NO_PRICE;
    const price = SERVER_PRICES[serverPriceSourceOf(owned.server.gpu.id, ownership)];
    return selfHosted(owned, owned.bill.isBatch ? 'if already bought' : price);
  }
  function api(): Way {
    if (!hosted) return NO_PRICE;
    if (hosted.ruledOutBy) return withoutFigure(RULED_OUT_BRIEFLY[hosted.ruledOutBy]);
    if (isUpperBound(hosted)) return { figure: `≤${money(hosted.monthlyUsd)}`, note: 'cached price unknown' };
    const listed = prices.hostedProvider ? hostedProviderName(prices.hostedProvider) : 'median provider';
    return { figure: money(hosted.monthlyUsd), note: hosted.offer.provider ? listed : 'your price' };
  }
  return [
    ['rented', rent()],
    ['owned', own()],
    ['hosted', api()],
  ];
}

const SettledBillPlot = settled(BillPlot);

/** The rented, owned and hosted bills, and how each grows with traffic. */
export function WaysCard() {
  const plan = usePlan();
  const ways = useWays(plan);
  if (!plan.verdict.option) return null;
  const lowest = lowestWayOf(plan);
  return (
    <section aria-label="Rent, own or hosted API" className="card space-y-3 px-4 pt-4 pb-2 sm:px-5">
      <div className="flex flex-wrap gap-3">
        {ways.map(([id, { figure, note }]) => (
          <div key={id} data-bill={id} className="flex-1 text-xs">
            <p className="flex flex-wrap items-baseline gap-x-1.5 font-medium">
              <Swatch colour={WAYS[id].colour} />
              <JumpLink to="hosting" className="explained">
                {WAYS[id].name}
              </JumpLink>
            </p>
            <p className="flex flex-wrap items-baseline gap-x-2">
              <span className="text-base font-semibold tracking-tight tabular-nums sm:text-xl">{figure}</span>
              {id === lowest && <span className="font-medium text-good max-sm:sr-only">lowest</span>}
            </p>
            <p className="wrap-anywhere text-muted">{note}</p>
          </div>
        ))}
      </div>
      {!plan.usage.deadlineHours && <SettledBillPlot />}
    </section>
  );
}
