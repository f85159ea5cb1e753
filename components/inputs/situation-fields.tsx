import { withSection } from '@/lib/scenario/edit';
import { useScenarioPart, useUpdate } from '../store';
import { Checkbox } from '../ui/checkbox';

const SITUATIONS = [
  { name: 'smallTeam', label: 'The team is small' },
  { name: 'firstDeployment', label: 'The workload is not known yet' },
  { name: 'nonNvidia', label: 'We need more than NVIDIA, now or later' },
] as const;

export function SituationFields() {
  const operations = useScenarioPart('operations');
  const update = useUpdate();
  return (
    <div>
      {SITUATIONS.map(({ name, label }) => (
        <Checkbox
          key={name}
          checked={operations[name]}
          onChange={(checked) => update((scenario) => withSection(scenario, 'operations', { [name]: checked }))}
        >
          {label}
        </Checkbox>
      ))}
    </div>
  );
}
