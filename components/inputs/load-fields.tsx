import type { TtftPercentile } from '@/lib/performance/types';
import { withSection } from '@/lib/scenario/edit';
import { LIMITS } from '@/lib/scenario/limits';
import { useScenarioPart, useUpdate } from '../store';
import { type Choice, SelectField } from '../ui/select-field';
import { PrefixField } from './prefix-field';
import { SectionField } from './section-field';

const PERCENTILES: Choice<TtftPercentile>[] = [
  { id: 'typical', name: 'Typical: the median, else the mean' },
  ...([50, 90, 95, 99] as const).map((id) => ({ id, name: `p${id}` })),
];

export function LoadFields() {
  const { ttftPercentile } = useScenarioPart('target');
  const update = useUpdate();
  return (
    <>
      <div className="grid grid-cols-2 gap-3">
        <SectionField
          section="traffic"
          name="peakToMean"
          label="Peak to mean"
          term="peak"
          unit="×"
          limit={LIMITS.peakToMean}
        />
        <SectionField
          section="fleet"
          name="headroom"
          label="Headroom"
          term="headroom"
          unit="%"
          limit={LIMITS.headroom}
        />
        <SectionField
          section="fleet"
          name="minReplicas"
          label="Fewest replicas"
          term="replica"
          limit={LIMITS.minReplicas}
        />
        <PrefixField />
      </div>
      <SelectField
        label="TTFT statistic"
        value={ttftPercentile}
        choices={PERCENTILES}
        onChange={(chosen) => update((scenario) => withSection(scenario, 'target', { ttftPercentile: chosen }))}
        hint={ttftPercentile !== 'typical' && 'Only runs that report this percentile can be priced.'}
      />
    </>
  );
}
