import { useMemo } from 'react';
import { withFrozenPrices } from '@/lib/cost/gpu-price';
import { canonicalJson } from '@/lib/link/patch';
import { type Plan, plan } from '@/lib/plan/plan';
import type { Scenario } from '@/lib/scenario/schema';
import { changedAssumptions, compareBills } from '@/lib/wording/difference';
import { usePlan, useReplace, useScenarioState } from '../store';
import { Button } from '../ui/button';
import { DataTable } from '../ui/data-table';
import { Section } from '../ui/section';

const inputsOf = ({ scenario }: Plan): string => canonicalJson(withFrozenPrices(scenario));

export function PinnedBills({ pinned }: { pinned: Scenario }) {
  const now = usePlan();
  const curves = useScenarioState((state) => state.curvesByModel[pinned.model]);
  const pin = useScenarioState((state) => state.pin);
  const replace = useReplace();
  const before = useMemo(() => plan(pinned, curves ?? []), [pinned, curves]);
  const changes = changedAssumptions(before, now);

  function swap() {
    pin(now.scenario);
    replace(pinned);
  }

  return (
    <Section
      id="comparison"
      title="Against the pinned scenario"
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
        {changes.length === 0 && (
          <li>
            {inputsOf(before) === inputsOf(now)
              ? 'Change an input to see what it does to the bill.'
              : 'Other inputs differ, such as prices or your own curves.'}
          </li>
        )}
      </ul>
    </Section>
  );
}
