import { capacityOfExisting } from '@/lib/analysis/existing-gpus';
import { GPUS } from '@/lib/catalog/catalog';
import { withSection } from '@/lib/scenario/edit';
import { LIMITS } from '@/lib/scenario/limits';
import { describeServed, describeShortfall } from '@/lib/wording/existing-gpus';
import { describeLayout } from '@/lib/wording/option';
import { usePlan, useScenarioState, useUpdate } from '../store';
import { Badge } from '../ui/badge';
import { DataTable } from '../ui/data-table';
import { EngineName } from '../ui/engine-name';
import { NumberField } from '../ui/number-field';
import { Section } from '../ui/section';
import { SelectField } from '../ui/select-field';

function CapacityTable() {
  const plan = usePlan();
  const { existing } = plan.scenario.fleet;
  if (!existing) return null;
  const rows = capacityOfExisting(plan, existing).map((each) => {
    const { engine, best } = each;
    return [
      <EngineName key="engine" engine={engine} />,
      best ? describeServed(best, plan.scenario) : 'nothing',
      describeShortfall(each, existing.count),
      best && describeLayout({ server: best.sizing.server, replicas: best.replicas }),
      best && <Badge key="evidence" term={best.sizing.evidence} />,
    ];
  });
  const header = ['Engine', 'They serve', 'Your traffic', 'Layout', 'Evidence'];
  return <DataTable label="Capacity of your GPUs" header={header} rows={rows} leftColumns={[...header.keys()]} />;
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
          How much each engine serves on them, within your target and headroom, and how many more you need.
        </p>
      </div>
      <CapacityTable />
    </Section>
  );
}
