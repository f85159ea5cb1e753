import dynamic from 'next/dynamic';
import { formatNumber, formatPercent } from '@/lib/base/format';
import { moneyIn } from '@/lib/base/money';
import { precisionName } from '@/lib/catalog/precision';
import { LIMITS } from '@/lib/scenario/limits';
import { usePlan } from '../store';
import { Fold } from '../ui/fold';
import { CadenceField } from './cadence-field';
import { MeasuredShapes } from './measured-shapes';
import { ModelField } from './model-field';
import { PinNotice } from './pin-notice';
import { SectionField } from './section-field';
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
        <SectionField section="traffic" name="inputTokens" label="Tokens in" term="shape" limit={LIMITS.inputTokens} />
        <SectionField section="traffic" name="outputTokens" label="Tokens out" limit={LIMITS.outputTokens} />
      </div>
      <MeasuredShapes />
      <div className="grid grid-cols-2 gap-3">
        <SectionField
          section="target"
          name="ttftMs"
          label="TTFT limit"
          term="ttft"
          unit="ms"
          limit={LIMITS.ttftMs}
          whenEmpty="no limit"
        />
        <SectionField
          section="target"
          name="tokPerSPerUser"
          label="Speed a user"
          term="speed"
          unit="tok/s"
          limit={LIMITS.tokPerSPerUser}
          whenEmpty="any"
        />
      </div>
      <CadenceField />
      <FoldedInputs />
    </section>
  );
}
