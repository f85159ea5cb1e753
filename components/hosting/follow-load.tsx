import { splitBy } from '@/lib/analysis/commitment';
import { optionOn, staircaseOf } from '@/lib/analysis/ways';
import { formatNumber, formatSeconds } from '@/lib/base/format';
import { followLoad, loadOf, POLICIES } from '@/lib/cost/follow-load';
import { PROFILES } from '@/lib/cost/profiles';
import { withSection } from '@/lib/scenario/edit';
import type { Scaling } from '@/lib/scenario/prices';
import { PEAKIER_PROFILE, POLICY_NAMES } from '@/lib/wording/hosting';
import { describeCost } from '@/lib/wording/option';
import { ScenarioField } from '../inputs/scenario-field';
import { useMoney, usePlan, useScenarioPart, useUpdate } from '../store';
import { Badge } from '../ui/badge';
import { DataTable } from '../ui/data-table';
import { EngineName } from '../ui/engine-name';
import { type Choice, SelectField } from '../ui/select-field';

const SHAPES = (['flat', 'office', 'consumer'] as const).map((id) => ({ id, name: PROFILES[id].name }));

function ScalingFields() {
  const scaling = useScenarioPart('scaling');
  const traffic = useScenarioPart('traffic');
  const update = useUpdate();
  const set = (changes: Partial<Scaling>) => update((scenario) => withSection(scenario, 'scaling', changes));
  const choices: Choice<Scaling['profile']>[] = traffic.hourlyProfile
    ? [{ id: null, name: 'Your log' }, ...SHAPES]
    : SHAPES;
  return (
    <div className="grid grid-cols-2 items-start gap-3 sm:grid-cols-4">
      <SelectField
        label="Load by the hour"
        value={scaling.profile ?? (traffic.hourlyProfile ? null : 'consumer')}
        choices={choices}
        onChange={(profile) => set({ profile })}
      />
      <ScenarioField path="scaling.idleMinutes" />
      <div className="col-span-2 sm:pt-6">
        <ScenarioField path="scaling.keepsBuiltEngine" />
      </div>
    </div>
  );
}

export function FollowLoad() {
  const plan = usePlan();
  const money = useMoney();
  const load = loadOf(plan.scenario);
  if (load.isReserved) {
    return (
      <p className="text-xs text-muted">Reserved GPUs are paid for in every hour, so stopping them saves nothing.</p>
    );
  }
  const fleets = splitBy(staircaseOf('rented', plan), ({ sizing }) => sizing.server.engine.id)
    .flatMap((ofEngine) => optionOn(ofEngine, plan) ?? [])
    .map((option) => ({ option, outcomes: followLoad(option.replica, plan.usage, load) }));
  const rows = fleets.flatMap(({ option, outcomes }) =>
    POLICIES.map((policy, index) => [
      index === 0 && (
        <span key="engine">
          <EngineName engine={option.server.engine} /> <Badge term={option.evidence} />
        </span>
      ),
      POLICY_NAMES[policy],
      describeCost(option, outcomes[policy].monthlyUsd, money),
      formatNumber(outcomes[policy].startsPerDay),
      <span key="wait" className="whitespace-nowrap">
        {formatSeconds(outcomes[policy].worstWaitSeconds)}
      </span>,
    ]),
  );
  const isPeakier = fleets.some(({ option, outcomes }) => outcomes.fixed.peakReplicas > option.replicas);
  return (
    <>
      <ScalingFields />
      {rows.length > 0 && (
        <DataTable
          label="Following the load"
          header={['Engine, rented', 'Policy', 'Per month', 'Starts per day', 'Worst wait']}
          rows={rows}
          leftColumns={[0, 1]}
        />
      )}
      {isPeakier && <p className="text-xs text-warn">{PEAKIER_PROFILE}</p>}
      <p className="text-xs text-muted">
        The built-in profiles are assumptions; import a request log to use your own. A wait is the engine's start alone.
        Getting a machine and fetching the weights come on top.
      </p>
    </>
  );
}
