import dynamic from 'next/dynamic';
import { formatNumber, formatPercent, formatSeconds } from '@/lib/base/format';
import { moneyIn } from '@/lib/base/money';
import { precisionName } from '@/lib/catalog/precision';
import { Settled, usePlan, useScenarioState } from '../store';
import { Fold } from '../ui/fold';
import { GpusFromField } from './gpus-from-field';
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
  const { scenario, gpus, usage } = usePlan();
  // These sum up fields that are typed in US dollars, whatever currency the results are in.
  const dollars = (usd: number) => (scenario.currency ? 'US' : '') + inDollars(usd);
  const { traffic, target, operations } = scenario;
  const hardware = !scenario.gpus
    ? 'any GPU'
    : gpus.length > 2
      ? `${gpus.length} GPUs`
      : gpus.map(({ name }) => name.replace(' SXM', '')).join(', ');
  const prefix = traffic.sharedPrefixShare > 0 ? `, ${formatPercent(traffic.sharedPrefixShare)} shared` : '';
  const percentile = target.ttftPercentile === 'typical' ? '' : `p${target.ttftPercentile} `;
  const limits = [
    target.ttftMs && `${formatSeconds(target.ttftMs / 1000)} ${percentile}TTFT`,
    target.tokPerSPerUser && `${formatNumber(target.tokPerSPerUser)} tokens/s`,
  ];
  return (
    <div className="divide-y divide-line border-t border-line">
      {!traffic.batch && (
        <Fold title="Latency" summary={limits.filter(Boolean).join(', ') || 'no limits'}>
          <div className="grid grid-cols-2 gap-3">
            <ScenarioField path="target.ttftMs" />
            <ScenarioField path="target.tokPerSPerUser" />
          </div>
          <ScenarioField path="target.ttftPercentile" />
        </Fold>
      )}
      <Fold title="Hardware" summary={`${precisionName(scenario.precision)}, ${hardware}`}>
        <HardwareFields />
      </Fold>
      <Fold title="Load" summary={`${formatNumber(usage.peakToMean)}× peak${prefix}`}>
        <LoadFields />
      </Fold>
      <Fold
        title="Prices"
        summary={Object.keys(scenario.prices.gpuHourUsd).length > 0 ? 'your own' : scenario.prices.billing}
      >
        <PriceFields />
      </Fold>
      <Fold title="Team" summary={`${dollars(operations.engineerHourUsd)}/hour`}>
        <ChangeFields />
      </Fold>
    </div>
  );
}

/** What everyone must say, and the rest folded away. */
export function Inputs({ modelsWithRuns }: { modelsWithRuns: readonly string[] }) {
  const isBatch = useScenarioState(({ scenario }) => scenario.traffic.batch !== undefined);
  return (
    <section aria-label="Your scenario" className="card space-y-3 px-4 pt-4 pb-1">
      <ModelField modelsWithRuns={modelsWithRuns} />
      <PinNotice />
      <TrafficField />
      <div className="grid grid-cols-2 gap-3">
        <ScenarioField path="traffic.inputTokens" />
        <ScenarioField path="traffic.outputTokens" />
      </div>
      <Settled>
        <MeasuredShapes />
      </Settled>
      <GpusFromField />
      {!isBatch && <ScenarioField path="operations.modelChangesPerMonth" />}
      <Settled>
        <FoldedInputs />
      </Settled>
    </section>
  );
}
