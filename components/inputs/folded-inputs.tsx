import { formatNumber, formatPercent, formatSeconds } from '@/lib/base/format';
import { moneyIn } from '@/lib/base/money';
import { precisionName } from '@/lib/catalog/precision';
import { usePlan } from '../store';
import { Fold } from '../ui/fold';
import { onDemand } from '../ui/on-demand';
import { ScenarioField } from './scenario-field';

const HardwareFields = onDemand(() => import('./hardware-fields').then((module) => module.HardwareFields));
const LoadFields = onDemand(() => import('./load-fields').then((module) => module.LoadFields));
const ChangeFields = onDemand(() => import('./change-fields').then((module) => module.ChangeFields));
const PriceFields = onDemand(() => import('../hosting/price-fields').then((module) => module.PriceFields));

const inDollars = moneyIn(null);

export function FoldedInputs() {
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
