import { useMemo } from 'react';
import { plan } from '@/lib/plan/plan';
import type { Scenario } from '@/lib/scenario/schema';
import { changedAssumptions, compareBills } from '@/lib/wording/difference';
import { usePinned, usePlan, useReplace, useScenarioState } from '../store';
import { Button } from '../ui/button';
import { DataTable } from '../ui/data-table';
import { Section } from '../ui/section';

function PinnedBills({ pinned }: { pinned: Scenario }) {
  const now = usePlan();
  const curves = useScenarioState((state) => state.curvesByModel[pinned.model]);
  const pin = useScenarioState((state) => state.pin);
  const replace = useReplace();
  const before = useMemo(() => plan(pinned, curves ?? [], now.today), [pinned, curves, now.today]);
  const changes = changedAssumptions(before, now);

  function swap() {
    pin(now.scenario);
    replace(pinned);
  }

  return (
    <Section
      id="comparison"
      title="Compared with the pinned scenario"
      action={
        <Button look="quiet" onClick={swap}>
          Swap them
        </Button>
      }
    >
      <DataTable
        label="Both bills"
        header={['Figure', 'Pinned', 'Now', 'Difference']}
        rows={compareBills(before, now)}
      />
      <ul aria-label="What changed" className="space-y-1 text-xs wrap-anywhere text-muted">
        {changes.map((change) => (
          <li key={change}>{change}</li>
        ))}
        {changes.length === 0 && <li>Change an input to see what it does to the bill.</li>}
      </ul>
    </Section>
  );
}

/** Nothing until a scenario is pinned. */
export function Comparison() {
  const pinned = usePinned();
  return pinned && <PinnedBills pinned={pinned} />;
}
