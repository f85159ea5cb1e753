import { formatNumber } from '@/lib/base/format';
import { sourceById } from '@/lib/catalog/catalog';
import { withSection } from '@/lib/scenario/edit';
import { useScenarioPart, useUpdate } from '../store';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';

export function PinNotice() {
  const { source, concurrency } = useScenarioPart('pin');
  const update = useUpdate();
  if (source === null && concurrency === null) return null;
  const pins = [
    source && `to ${sourceById(source).name}'s curves`,
    concurrency && `at ${formatNumber(concurrency)} concurrent`,
  ];
  return (
    <Notice>
      Pinned {pins.filter(Boolean).join(' ')}.
      <Button
        look="quiet"
        onClick={() => update((scenario) => withSection(scenario, 'pin', { source: null, concurrency: null }))}
      >
        Use any curve
      </Button>
    </Notice>
  );
}
