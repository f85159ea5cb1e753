import { formatNumber } from '@/lib/base/format';
import { PRICE_LIST, providerName } from '@/lib/catalog/price-lists';
import { cheapestOffersOf, medianRate } from '@/lib/cost/list-rate';
import { useMoney, usePlan } from '../store';
import { DataTable } from '../ui/data-table';
import { SourceNote } from './source-note';

export function RentSpread() {
  const { gpus, scenario } = usePlan();
  const money = useMoney();
  const { billing } = scenario.prices;
  const deal = { provider: null, billing };
  const rows = gpus.map(({ id, name }) => {
    const offers = cheapestOffersOf(id, deal);
    const [lowest, highest] = [offers[0]?.usdPerGpuHour, offers.at(-1)?.usdPerGpuHour];
    const sellers = offers.map(({ provider, usdPerGpuHour, gpusPerMachine = 1 }) => {
      return `${providerName(provider)} ${money(usdPerGpuHour)}${gpusPerMachine > 1 ? ` (${gpusPerMachine})` : ''}`;
    });
    return [
      <span key="name" className="whitespace-nowrap">
        {name}
      </span>,
      money(medianRate(id, deal)),
      lowest && highest && offers.length > 1 ? `${formatNumber(highest / lowest)}×` : '',
      sellers.join(', ') || 'Nobody lists it. Type a rate under Prices.',
    ];
  });
  return (
    <>
      <DataTable
        label="Rental prices"
        header={['GPU', 'Median', 'Spread', `Each provider's cheapest ${billing} GPU-hour`]}
        rows={rows}
        leftColumns={[0, 3]}
        isWide
      />
      <SourceNote list={PRICE_LIST}>
        Some prices are from other sources, with other dates. In brackets, the GPUs in the machine. Choose a provider
        under Prices to bill its whole machines.
      </SourceNote>
    </>
  );
}
