import { describeCost, describeFleet, describeToBudget, describeTotal } from '@/lib/wording/option';
import { totalTitleOf } from '@/lib/wording/period';
import { describePayment } from '@/lib/wording/summary';
import { useMoney, usePlan } from '../store';
import { DataTable } from '../ui/data-table';
import { EngineName } from '../ui/engine-name';

/** Each engine's cheapest set-up. */
export function EngineBills() {
  const plan = usePlan();
  const money = useMoney();
  const rows = plan.summaries.map(({ engine, best }) => {
    const name = <EngineName key={engine.id} engine={engine} />;
    if (!best) return [name, 'no bill', '', '', 'No priced set-up meets the limits'];
    return [
      name,
      <span key="bill" className={best === plan.verdict.option ? 'font-semibold' : undefined}>
        {describeTotal(best, money)}
      </span>,
      describeToBudget(best, money),
      describeCost(best, best.atYourTraffic.allOnOutput, money),
      `${describeFleet(best)}, ${best.evidence}${best.exclusion ? ', not eligible' : ''}`,
    ];
  });
  return (
    <DataTable
      label="Engines"
      header={[
        'Engine',
        `${totalTitleOf(plan.scenario)}, ${describePayment(plan)}`,
        'To budget',
        'Per 1M output tokens',
        'Set-up',
      ]}
      rows={rows}
      leftColumns={[0, 4]}
    />
  );
}
