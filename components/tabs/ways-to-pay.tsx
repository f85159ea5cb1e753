import { rentOrOwn } from '@/lib/analysis/rent-or-own';
import { describeChoice } from '@/lib/wording/option';
import { Results } from '../calculator/stale';
import { billPlotOf } from '../charts/bill-chart';
import { LineChart } from '../charts/line-chart';
import { sourceLine } from '../charts/shown-options';
import { HostingPanel } from '../hosting/hosting-panel';
import { usePlan } from '../store';

function BillChart() {
  const plan = usePlan();
  const { option } = plan.verdict;
  if (!option || option.bill.isBatch) return null;
  const { rented } = rentOrOwn(plan);
  const [chosen, other] = plan.scenario.ownership.isChosen ? ['Own', 'Rent'] : ['Rent', 'Own'];
  const source = [
    sourceLine([option]),
    rented && `Rental price: ${rented.price.basis}.`,
    `“${chosen}” is the cheapest set-up at each volume. “${other}” adds replicas to ${describeChoice(option)}.`,
  ];
  return (
    <LineChart
      title="How does each bill grow with traffic?"
      source={source.filter(Boolean).join(' ')}
      {...billPlotOf(plan)}
    />
  );
}

export function WaysToPay() {
  return (
    <Results>
      <HostingPanel />
      <BillChart />
    </Results>
  );
}
