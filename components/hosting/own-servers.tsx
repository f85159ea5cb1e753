import { cardsLikeForLike, rentOrOwn } from '@/lib/analysis/rent-or-own';
import { formatNumber } from '@/lib/base/format';
import { HOURS_PER_MONTH } from '@/lib/base/units';
import type { Gpu } from '@/lib/catalog/schema';
import { assumedPerGpu, ownedUsdPerGpuHour, serverCosts, serverOf } from '@/lib/cost/ownership';
import { withEntry, withSection } from '@/lib/scenario/edit';
import { FIELDS } from '@/lib/scenario/fields';
import { LIMITS } from '@/lib/scenario/limits';
import { describeCardSaving } from '@/lib/wording/hosting';
import { ScenarioField } from '../inputs/scenario-field';
import { useMoney, usePlan, useScenarioPart, useUpdate } from '../store';
import { DataTable } from '../ui/data-table';
import { NumberField } from '../ui/number-field';

const TERMS = [
  'lifeYears',
  'costOfCapital',
  'supportPerYear',
  'electricityUsdPerKwh',
  'pue',
  'rackUsdPerKwMonth',
] as const;

const SERVER_FIELDS = {
  serverUsd: { title: 'price', unit: 'USD', assumed: 'usd' },
  serverKw: { title: 'power', unit: 'kW', assumed: 'kw' },
} as const;

function ServerField({ gpu, name }: { gpu: Gpu; name: keyof typeof SERVER_FIELDS }) {
  const ownership = useScenarioPart('ownership');
  const update = useUpdate();
  const { title, unit, assumed } = SERVER_FIELDS[name];
  const perGpu = assumedPerGpu(gpu.id, ownership)[assumed];
  return (
    <div className="min-w-52 text-left">
      <NumberField
        label={`${gpu.name} server ${title}`}
        isLabelHidden
        unit={unit}
        value={ownership[name][gpu.id] ?? null}
        limit={LIMITS[name]}
        whenEmpty={perGpu ? `${formatNumber(perGpu * ownership.gpusPerServer)}, assumed` : 'needed'}
        onChange={(value: number | null) =>
          update((scenario) =>
            withSection(scenario, 'ownership', { [name]: withEntry(scenario.ownership[name], gpu.id, value) }),
          )
        }
      />
    </div>
  );
}

function ServerTable() {
  const ownership = useScenarioPart('ownership');
  const money = useMoney();
  const rows = usePlan().gpus.map((gpu) => {
    const server = serverOf(gpu.id, ownership);
    return [
      gpu.name,
      <ServerField key={gpu.id} gpu={gpu} name="serverUsd" />,
      <ServerField key={gpu.id} gpu={gpu} name="serverKw" />,
      money(server && ownedUsdPerGpuHour(server, ownership)),
    ];
  });
  return (
    <div className="[&_td]:align-middle">
      <DataTable
        label="Servers"
        header={['GPU', 'Price of a whole server', 'Its power', 'Per GPU-hour']}
        rows={rows}
        leftColumns={[0, 1, 2]}
      />
    </div>
  );
}

function Working() {
  const plan = usePlan();
  const money = useMoney();
  const { rented, owned, purchase } = rentOrOwn(plan);
  if (!owned || !purchase) return null;
  const { server, servers, savingUsdPerMonth } = purchase;
  const costs = serverCosts(server, plan.scenario.ownership);
  const saving = cardsLikeForLike(plan);
  return (
    <div className="space-y-1 text-xs">
      <p>
        One {owned.server.gpu.name} server, per month: {money(costs.capitalUsd)} capital + {money(costs.electricityUsd)}{' '}
        electricity + {money(costs.rackUsd)} rack space + {money(costs.supportUsd)} support = {money(costs.totalUsd)},
        over {server.gpus} × {HOURS_PER_MONTH} GPU-hours.
      </p>
      {rented && (
        <p>
          Payback: {money(rented.bill.gpusUsd)} rent − {money(servers * costs.runningUsd)} running costs ={' '}
          {money(savingUsdPerMonth)} per month, to repay {money(purchase.usd)} with interest.
        </p>
      )}
      <p>
        {saving
          ? describeCardSaving(saving)
          : 'No like-for-like runs on this GPU say whether another engine would save a GPU.'}
      </p>
    </div>
  );
}

export function OwnServers() {
  const ownership = useScenarioPart('ownership');
  return (
    <>
      <div className="grid grid-cols-2 gap-3 sm:grid-cols-4">
        <ScenarioField path="ownership.gpusPerServer" />
        {TERMS.map((name) => (
          <ScenarioField
            key={name}
            path={`ownership.${name}`}
            hint={ownership[name] === FIELDS.ownership[name].default ? 'Assumed' : 'Yours'}
          />
        ))}
      </div>
      <ScenarioField path="ownership.fitsServerToFleet" />
      <ServerTable />
      <Working />
      <p className="text-xs text-muted">
        The assumptions are weakly sourced: put in your vendor's quote. Servers count at full power all month. Staff and
        resale are left out.
      </p>
    </>
  );
}
