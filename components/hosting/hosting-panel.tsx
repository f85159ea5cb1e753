import { UNNAMED_FINE_TUNE } from '@/lib/scenario/defaults';
import { ScenarioField } from '../inputs/scenario-field';
import { useScenarioPart, useUpdate } from '../store';
import { Checkbox } from '../ui/checkbox';
import { Fold } from '../ui/fold';
import { Section } from '../ui/section';
import { Alternatives } from './alternatives';
import { FollowLoad } from './follow-load';
import { HostedPrices } from './hosted-prices';
import { OwnServers } from './own-servers';
import { RentSpread } from './rent-spread';
import { Ways } from './ways';

/** What rules a way to pay out, or adds to every fleet. "GPUs from" chooses between rent and own. */
function Questions() {
  const fineTune = useScenarioPart('fineTune');
  const update = useUpdate();
  return (
    <div className="flex flex-wrap gap-x-5">
      <ScenarioField path="operations.dataStaysOnSite" />
      <Checkbox
        checked={fineTune !== null}
        onChange={(isOn) => update((scenario) => ({ ...scenario, fineTune: isOn ? UNNAMED_FINE_TUNE : null }))}
      >
        We serve a fine-tune
      </Checkbox>
      <ScenarioField path="fleet.hasSpareMachine" />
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
        <Fold title="A closed model, or seats" summary="Add either to the comparison">
          <Alternatives />
        </Fold>
        <Fold title="Follow the load" summary="Autoscaling and scale to zero">
          <FollowLoad />
        </Fold>
      </div>
    </Section>
  );
}
