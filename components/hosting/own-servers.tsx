import { cardsLikeForLike, purchaseOf } from '@/lib/analysis/purchase';
import { fleetsOf } from '@/lib/analysis/ways';
import { HOURS_PER_MONTH } from '@/lib/base/units';
import type { Gpu } from '@/lib/catalog/schema';
import { defaultPerGpu, ownedUsdPerGpuHour, serverCosts, serverOf, serverPriceSourceOf } from '@/lib/cost/ownership';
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
  'upkeepHoursPerServer',
] as const;

const SERVER_FIELDS = {
  serverUsd: { title: 'price', unit: 'USD', part: 'usd' },
  serverKw: { title: 'power', unit: 'kW', part: 'kw' },
} as const;

function ServerField({ gpu, name }: { gpu: Gpu; name: keyof typeof SERVER_FIELDS }) {
  const ownership = useScenarioPart('ownership');
  const update = useUpdate();
  const { title, unit, part } = SERVER_FIELDS[name];
  const perGpu = defaultPerGpu(gpu.id, ownership)[part];
  const source = name === 'serverUsd' ? serverPriceSourceOf(gpu.id, { ...ownership, serverUsd: {} }) : 'assumed';
  return (
    <div className="min-w-52 text-left">
      <NumberField
        label={`${gpu.name} server ${title}`}
        isLabelHidden
        unit={unit}
        value={ownership[name][gpu.id] ?? null}
        limit={LIMITS[name]}
        whenEmpty={perGpu ? `${(perGpu * ownership.gpusPerServer).toLocaleString('en-US')}, ${source}` : 'needed'}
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
        header={['GPU', `Price of a server of ${ownership.gpusPerServer}`, 'Its power', 'Per GPU-hour']}
        rows={rows}
        leftColumns={[0, 1, 2]}
      />
    </div>
  );
}

function Working() {
  const plan = usePlan();
  const money = useMoney();
  const { rented, owned } = fleetsOf(plan);
  const purchase = purchaseOf(plan);
  if (!owned || !purchase) return null;
  const { server, runningUsdPerMonth, savingUsdPerMonth } = purchase;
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
          Payback: {money(rented.bill.totalUsd)} rented bill − {money(runningUsdPerMonth)} running costs and staff time
          = {money(savingUsdPerMonth)} per month, to repay {money(purchase.usd)} with interest.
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
        Listed prices are the median of a few sellers', as others report them, and the assumptions are weakly sourced:
        put in your vendor's quote. A smaller server costs its share. Servers count at full power all month.
      </p>
    </>
  );
}
