import { usePlan } from '../store';
import { BillChart } from './bill-chart';
import { CostSpeedChart, ThroughputChart, TtftChart } from './load-charts';
import { WinnerChart } from './winner-chart';

export function Charts() {
  if (!usePlan().verdict.option) return null;
  return (
    <section id="charts" aria-label="Charts" className="grid gap-3 md:grid-cols-2">
      <WinnerChart className="md:col-span-2" />
      <BillChart />
      <CostSpeedChart />
      <ThroughputChart />
      <TtftChart />
    </section>
  );
}
