import { unique } from '@/lib/base/collections';
import { CLOSED_MODELS } from '@/lib/catalog/closed-list';
import { withSection } from '@/lib/scenario/edit';
import { ScenarioField } from '../inputs/scenario-field';
import { useScenarioPart, useUpdate } from '../store';
import { SelectField } from '../ui/select-field';

export function Alternatives() {
  const { closedModel } = useScenarioPart('prices');
  const update = useUpdate();
  // A link may name a model that the list has since lost.
  const ids = unique([null, ...CLOSED_MODELS.map(({ id }) => id), closedModel]);
  return (
    <div className="grid grid-cols-2 items-start gap-3 sm:max-w-lg">
      <SelectField
        label="Closed model"
        value={closedModel}
        choices={ids.map((id) => ({ id, name: id ?? 'None' }))}
        onChange={(chosen) =>
          update((scenario) => withSection(scenario, 'prices', { closedModel: chosen, listedClosed: null }))
        }
      />
      <ScenarioField path="prices.seatUsdPerMonth" hint="Such as $19 or $39 for GitHub Copilot." />
    </div>
  );
}
