import { UNNAMED_FINE_TUNE } from '@/lib/scenario/defaults';
import { describeWays } from '@/lib/wording/hosting';
import { periodOf } from '@/lib/wording/period';
import { ScenarioField } from '../inputs/scenario-field';
import { usePlan, useScenarioPart, useUpdate } from '../store';
import { Checkbox } from '../ui/checkbox';
import { Fold } from '../ui/fold';
import { Section } from '../ui/section';
import { FollowLoad } from './follow-load';
import { HostedPrices } from './hosted-prices';
import { OldMark } from './old-mark';
import { OwnServers } from './own-servers';
import { RentSpread } from './rent-spread';

function Ways() {
  const plan = usePlan();
  return (
    <dl className="grid gap-x-6 gap-y-3 sm:grid-cols-3">
      {describeWays(plan).map(({ name, monthly, finding, basis, date }) => (
        <div key={name} data-way={name} className="min-w-0 space-y-1 text-xs">
          <dt className="font-medium">{name}</dt>
          <dd className="text-muted">
            <span className={`text-xl tracking-tight ${basis && 'font-semibold text-ink'}`}>{monthly}</span>
            {basis && ` ${periodOf(plan)}`}
          </dd>
          <dd>{finding}</dd>
          <dd className="text-muted">
            {basis}
            <OldMark date={date} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** The first sets the GPU price of every bill. Either of the others rules out an API's list price. */
function Questions() {
  const fineTune = useScenarioPart('fineTune');
  const update = useUpdate();
  return (
    <div className="flex flex-wrap gap-x-5">
      <ScenarioField path="ownership.isChosen" />
      <ScenarioField path="operations.dataStaysOnSite" />
      <Checkbox
        checked={fineTune !== null}
        onChange={(isOn) => update((scenario) => ({ ...scenario, fineTune: isOn ? UNNAMED_FINE_TUNE : null }))}
      >
        We serve a fine-tune
      </Checkbox>
    </div>
  );
}

export function HostingPanel() {
  return (
    <Section id="hosting" title="Rent, own, or use a hosted API">
      <Questions />
      <Ways />
      <div className="-mb-3 divide-y divide-line border-t border-line">
        <Fold title="Rental prices" summary="The spread between providers">
          <RentSpread />
        </Fold>
        <Fold title="Your own servers" summary="Purchase, power and payback">
          <OwnServers />
        </Fold>
        <Fold title="Hosted prices" summary="By provider, or your quote">
          <HostedPrices />
        </Fold>
        <Fold title="Follow the load" summary="Autoscaling and scale to zero">
          <FollowLoad />
        </Fold>
      </div>
    </Section>
  );
}
