import { comparedModelsOf } from '@/lib/analysis/compare-models';
import { unique } from '@/lib/base/collections';
import { formatList } from '@/lib/base/format';
import { MODELS, modelById } from '@/lib/catalog/catalog';
import { modelHeaderOf, NO_CLAIM_ON_QUALITY } from '@/lib/wording/model-table';
import { describeBudget } from '@/lib/wording/traffic';
import { ModelChart } from '../charts/model-chart';
import { ScenarioField } from '../inputs/scenario-field';
import { usePlan, useScenarioPart, useUpdate } from '../store';
import { Button } from '../ui/button';
import { DataTable } from '../ui/data-table';
import { Notice } from '../ui/notice';
import { SearchField } from '../ui/search-field';
import { Section } from '../ui/section';
import { useModelRows } from './use-model-rows';

const EVERY_MODEL = { id: 'every-model', name: 'Every model' };
/** With more than this, one button removes them all. */
const MAX_NAMED = 8;

function ModelChoices() {
  const chosen = useScenarioPart('compareWith');
  const model = useScenarioPart('model');
  const update = useUpdate();
  const set = (compareWith: string[]) => update((scenario) => ({ ...scenario, compareWith }));
  const others = MODELS.filter(({ id }) => id !== model && !chosen.includes(id));
  const rivals = chosen.filter((id) => id !== model);
  const add = (id: string) =>
    set(unique([...chosen, ...(id === EVERY_MODEL.id ? others.map((each) => each.id) : [id])]));
  return (
    <>
      <div className="grid items-start gap-3 sm:grid-cols-2">
        <SearchField label="Add a model" value={null} choices={[EVERY_MODEL, ...others]} onChange={add} />
        <ScenarioField path="budgetUsdPerMonth" hint={describeBudget(usePlan())} />
      </div>
      <div className="-ml-1.5 empty:hidden">
        {rivals.length > MAX_NAMED ? (
          <Button look="quiet" onClick={() => set([])}>
            Remove all {rivals.length}
          </Button>
        ) : (
          rivals.map((id) => (
            <Button key={id} look="quiet" onClick={() => set(chosen.filter((each) => each !== id))}>
              Remove {modelById(id).name}
            </Button>
          ))
        )}
      </div>
    </>
  );
}

export function ModelComparison() {
  const plan = usePlan();
  const { scenario } = plan;
  const { rows, pending, failed, retry } = useModelRows(scenario);
  const total = comparedModelsOf(scenario).length;
  const nameOf = (id: string) => (id === scenario.model ? plan.model.name : modelById(id).name);
  const header = modelHeaderOf(plan);
  const priced = rows.filter(({ selfHostedUsd, hostedUsd }) => (selfHostedUsd ?? hostedUsd) !== null);
  const waiting = pending.map((id) => header.map((_, column) => [nameOf(id), 'pricing…'][column]));
  return (
    <Section
      title="Which model can we afford?"
      action={
        pending.length > 0 && (
          <label className="flex items-center gap-2 text-xs text-muted">
            {total - pending.length} of {total} priced
            <progress className="w-16" value={total - pending.length} max={total} />
          </label>
        )
      }
    >
      <ModelChoices />
      {failed.length > 0 && (
        <Notice tone="error">
          {formatList(failed.map(nameOf))} could not be priced. Check your connection.
          <Button look="quiet" onClick={retry}>
            Try again
          </Button>
        </Notice>
      )}
      <DataTable
        label="Models compared"
        header={header}
        rows={[...rows.map(({ cells }) => cells), ...waiting]}
        rowKeys={[...rows.map(({ key }) => key), ...pending]}
        leftColumns={[0, header.length - 1]}
        isWide
      />
      <p className="text-xs text-muted">{NO_CLAIM_ON_QUALITY}</p>
      {pending.length === 0 && priced.length > 1 && <ModelChart rows={priced} />}
    </Section>
  );
}
