import { useEffect, useMemo, useState } from 'react';
import { comparedModelsOf, plansOfModel } from '@/lib/analysis/compare-models';
import { MODELS, modelById } from '@/lib/catalog/catalog';
import type { Curve } from '@/lib/catalog/schema';
import type { Plan } from '@/lib/plan/plan';
import { modelTable, NO_CLAIM_ON_QUALITY } from '@/lib/wording/model-table';
import { describeBudget } from '@/lib/wording/traffic';
import { fetchCurves } from '../fetch-curves';
import { ScenarioField } from '../inputs/scenario-field';
import { usePlan, useScenarioPart, useUpdate } from '../store';
import { Button } from '../ui/button';
import { DataTable } from '../ui/data-table';
import { Notice } from '../ui/notice';
import { Section } from '../ui/section';
import { SelectField } from '../ui/select-field';
import { ModelBars } from './model-bars';

/** By model: its curves, or null if they did not load. */
function useCurvesOf(models: readonly string[]): Record<string, readonly Curve[] | null> {
  const [loaded, setLoaded] = useState<Record<string, readonly Curve[] | null>>({});
  const next = models.find((model) => !(model in loaded));
  useEffect(() => {
    if (!next) return;
    const keep = (curves: readonly Curve[] | null) => setLoaded((known) => ({ ...known, [next]: curves }));
    fetchCurves(next).then(keep, () => keep(null));
  }, [next]);
  return loaded;
}

function ModelChoices() {
  const chosen = useScenarioPart('compareWith');
  const model = useScenarioPart('model');
  const update = useUpdate();
  const set = (compareWith: string[]) => update((scenario) => ({ ...scenario, compareWith }));
  const others = MODELS.filter(({ id }) => id !== model && !chosen.includes(id));
  return (
    <>
      <div className="grid items-start gap-3 sm:grid-cols-2">
        <SelectField<string | null>
          label="Add a model"
          value={null}
          choices={[{ id: null, name: 'Choose…' }, ...others]}
          onChange={(id) => id && set([...chosen, id])}
        />
        <ScenarioField path="budgetUsdPerMonth" hint={describeBudget(usePlan())} />
      </div>
      <div className="-ml-1.5 empty:hidden">
        {chosen.map((id) => (
          <Button key={id} look="quiet" onClick={() => set(chosen.filter((each) => each !== id))}>
            Remove {modelById(id).name}
          </Button>
        ))}
      </div>
    </>
  );
}

const totalOf = ({ verdict }: Plan): number => verdict.option?.bill.totalUsd ?? Number.MAX_VALUE;

export function ModelComparison() {
  const { scenario, published } = usePlan();
  const loaded = useCurvesOf(scenario.compareWith);
  const [first, ...rest] = useMemo(() => {
    const plans = comparedModelsOf(scenario).flatMap((model) => {
      const curves = model === scenario.model ? published : loaded[model];
      return curves ? plansOfModel(scenario, model, curves) : [];
    });
    return plans.sort((a, b) => totalOf(a) - totalOf(b));
  }, [scenario, published, loaded]);
  if (!first) return null;
  const { header, rows } = modelTable([first, ...rest]);
  const failed = scenario.compareWith.filter((model) => loaded[model] === null);
  return (
    <Section id="compare-models" title="Which model can we afford?">
      <ModelChoices />
      {failed.map((model) => (
        <Notice key={model} tone="error">
          The benchmarks of {modelById(model).name} did not load. Reload to try again.
        </Notice>
      ))}
      <ModelBars plans={[first, ...rest]} budgetUsd={scenario.budgetUsdPerMonth} />
      <DataTable label="Models compared" header={header} rows={rows} leftColumns={[0, header.length - 1]} />
      <p className="text-xs text-muted">{NO_CLAIM_ON_QUALITY}</p>
    </Section>
  );
}
