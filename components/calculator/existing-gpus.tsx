import { capacityOfExisting, type ExistingFleet } from '@/lib/analysis/existing-gpus';
import { formatCompact, formatCount, formatNumber } from '@/lib/base/format';
import { GPUS } from '@/lib/catalog/catalog';
import { withSection } from '@/lib/scenario/edit';
import { LIMITS } from '@/lib/scenario/limits';
import { describeObstacle } from '@/lib/wording/hosting';
import { describeLayout } from '@/lib/wording/option';
import { usePlan, useScenarioState, useUpdate } from '../store';
import { Badge } from '../ui/badge';
import { DataTable } from '../ui/data-table';
import { EngineName } from '../ui/engine-name';
import { Notice } from '../ui/notice';
import { NumberField } from '../ui/number-field';
import { Section } from '../ui/section';
import { SelectField } from '../ui/select-field';

function describeUsers({ concurrentUsers, usersRange, sizing }: ExistingFleet): string {
  if (usersRange)
    return `${formatNumber(concurrentUsers)} (${formatNumber(usersRange.low)} to ${formatNumber(usersRange.high)})`;
  return `${sizing.point.limitedBy === 'end-of-curve' ? 'at least ' : ''}${formatNumber(concurrentUsers)}`;
}

function CapacityTable() {
  const plan = usePlan();
  const { existing } = plan.scenario.fleet;
  if (!existing) return null;
  const capacities = capacityOfExisting(plan, existing);
  const rows = capacities.flatMap(({ engine, best }) =>
    best
      ? [
          [
            <EngineName key="engine" engine={engine} />,
            describeLayout({ server: best.sizing.server, replicas: best.replicas }),
            <Badge key="evidence" term={best.sizing.evidence} />,
            describeUsers(best),
            `${formatCount(best.gpusForNextReplica, 'GPU')} past ${formatCompact(best.outputTokensPerMonth)} tokens per month`,
            best.gpusShort === 0 ? 'fits' : `${formatCount(best.gpusShort, 'GPU')} short`,
          ],
        ]
      : [],
  );
  return (
    <>
      {rows.length > 0 && (
        <DataTable
          label="Capacity of your GPUs"
          header={['Engine', 'Layout', 'Evidence', 'Concurrent requests', 'Next purchase', 'Your traffic']}
          rows={rows}
          leftColumns={[0, 1, 2]}
          isWide
        />
      )}
      {capacities.map(
        (each) =>
          !each.best && <Notice key={each.engine.id}>{`${each.engine.name}: ${describeObstacle(each)}`}</Notice>,
      )}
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
          How many concurrent requests each engine serves on them, within your target and headroom, and when you need
          another GPU.
        </p>
      </div>
      <CapacityTable />
    </Section>
  );
}
