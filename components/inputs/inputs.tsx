import dynamic from 'next/dynamic';
import { formatNumber, formatPercent } from '@/lib/base/format';
import { moneyIn } from '@/lib/base/money';
import { precisionName } from '@/lib/catalog/precision';
import { usePlan } from '../store';
import { Fold } from '../ui/fold';
import { MeasuredShapes } from './measured-shapes';
import { ModelField } from './model-field';
import { PinNotice } from './pin-notice';
import { ScenarioField } from './scenario-field';
import { TrafficField } from './traffic-field';

const HardwareFields = dynamic(() => import('./hardware-fields').then((module) => module.HardwareFields), {
  ssr: false,
});
const LoadFields = dynamic(() => import('./load-fields').then((module) => module.LoadFields), { ssr: false });
const ChangeFields = dynamic(() => import('./change-fields').then((module) => module.ChangeFields), { ssr: false });
const PriceFields = dynamic(() => import('../hosting/price-fields').then((module) => module.PriceFields), {
  ssr: false,
});

const inDollars = moneyIn(null);

function FoldedInputs() {
  const { scenario, gpus, verdict } = usePlan();
  // These sum up fields that are typed in US dollars, whatever currency the results are in.
  const dollars = (usd: number) => (scenario.currency ? 'US' : '') + inDollars(usd);
  const { traffic, fleet, operations } = scenario;
  const hardware =
    gpus.length > 2 ? `${gpus.length} GPUs` : gpus.map(({ name }) => name.replace(' SXM', '')).join(', ');
  const prefix = traffic.sharedPrefixShare > 0 ? `, ${formatPercent(traffic.sharedPrefixShare)} shared` : '';
  return (
    <div className="divide-y divide-line border-t border-line">
      <Fold title="Hardware" summary={`${precisionName(scenario.precision)} on ${hardware}`}>
        <HardwareFields />
      </Fold>
      <Fold
        title="Load"
        summary={`${formatNumber(traffic.peakToMean)}× peak, ${formatPercent(fleet.headroom)} free${prefix}`}
      >
        <LoadFields />
      </Fold>
      <Fold
        title="Prices"
        summary={
          verdict.option
            ? `${dollars(verdict.option.price.usdPerGpuHour)} a GPU-hour${scenario.ownership.isChosen ? ', owned' : ''}`
            : undefined
        }
      >
        <PriceFields />
      </Fold>
      <Fold title="Team" summary={`${dollars(operations.engineerHourUsd)} an hour, assumed`}>
        <ChangeFields />
      </Fold>
    </div>
  );
}

/** Eight inputs, and the rest folded away. */
export function Inputs() {
  return (
    <section aria-label="Your scenario" className="card space-y-3 px-4 pt-4 pb-1">
      <ModelField />
      <PinNotice />
      <TrafficField />
      <div className="grid grid-cols-2 gap-3">
        <ScenarioField path="traffic.inputTokens" />
        <ScenarioField path="traffic.outputTokens" />
      </div>
      <MeasuredShapes />
      <div className="grid grid-cols-2 gap-3">
        <ScenarioField path="target.ttftMs" />
        <ScenarioField path="target.tokPerSPerUser" />
      </div>
      <ScenarioField path="operations.modelChangesPerMonth" />
      <FoldedInputs />
    </section>
  );
}
