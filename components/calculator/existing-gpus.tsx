import { type Capacity, capacityOfExisting } from '@/lib/analysis/existing-gpus';
import { formatCompact, formatCount, formatNumber } from '@/lib/base/format';
import { GPUS } from '@/lib/catalog/catalog';
import { withSection } from '@/lib/scenario/edit';
import { LIMITS } from '@/lib/scenario/limits';
import { describeLayout } from '@/lib/wording/option';
import { usePlan, useScenarioState, useUpdate } from '../store';
import { Badge } from '../ui/badge';
import { DataTable } from '../ui/data-table';
import { EngineName } from '../ui/engine-name';
import { Notice } from '../ui/notice';
import { NumberField } from '../ui/number-field';
import { Section } from '../ui/section';
import { SelectField } from '../ui/select-field';
import { Term } from '../ui/term';

function describeUsers({ concurrentUsers, usersRange, option }: Capacity): string {
  if (usersRange)
    return `${formatNumber(concurrentUsers)} (${formatNumber(usersRange.low)} to ${formatNumber(usersRange.high)})`;
  return `${option.point.limitedBy === 'end-of-curve' ? 'at least ' : ''}${formatNumber(concurrentUsers)}`;
}

function CapacityTable() {
  const plan = usePlan();
  const { existing } = plan.scenario.fleet;
  if (!existing) return null;
  const capacities = capacityOfExisting(plan, existing);
  const rows = capacities.flatMap(({ engine, best, likeForLike }) =>
    best
      ? [
          [
            <EngineName key="engine" engine={engine} />,
            describeLayout({ ...best.option, replicas: best.replicas }),
            <Badge key="evidence" term={best.option.evidence} />,
            describeUsers(best),
            likeForLike ? formatNumber(likeForLike.concurrentUsers) : 'not compared',
            `${formatCount(best.gpusForNextReplica, 'card')} past ${formatCompact(best.outputTokensPerMonth)} tokens a month`,
            best.gpusShort === 0 ? 'fits' : `${formatCount(best.gpusShort, 'card')} short`,
          ],
        ]
      : [],
  );
  const likeForLike = (
    <Term key="like" id="likeForLike">
      Like for like
    </Term>
  );
  return (
    <>
      {rows.length > 0 && (
        <DataTable
          label="Capacity of your GPUs"
          header={['Engine', 'Layout', 'Evidence', 'Users at once', likeForLike, 'Next purchase', 'Your traffic']}
          rows={rows}
          leftColumns={[0, 1, 2]}
          isWide
        />
      )}
      {capacities.map(({ engine, reason }) => reason && <Notice key={engine.id}>{`${engine.name}: ${reason}`}</Notice>)}
    </>
  );
}

export function ExistingGpus() {
  const existing = useScenarioState(({ scenario }) => scenario.fleet.existing);
  const update = useUpdate();
  const set = (next: typeof existing) => update((scenario) => withSection(scenario, 'fleet', { existing: next }));
  return (
    <Section id="existing" title="GPUs you already have">
      <div className="grid grid-cols-2 items-start gap-3 sm:grid-cols-[14rem_8rem_1fr]">
        <SelectField<string | null>
          label="Your GPU"
          value={existing?.gpu ?? null}
          choices={[{ id: null, name: 'None' }, ...GPUS]}
          onChange={(gpu) => set(gpu === null ? null : { gpu, count: existing?.count ?? 2 })}
        />
        {existing && (
          <NumberField
            label="How many"
            value={existing.count}
            limit={LIMITS.ownedGpus}
            onChange={(count) => set({ ...existing, count })}
          />
        )}
        <p className={`col-span-2 self-end text-xs text-muted ${existing ? 'sm:col-span-1' : ''}`}>
          How many users each engine serves on them, within your target and headroom, and when you need another card.
        </p>
      </div>
      <CapacityTable />
    </Section>
  );
}
