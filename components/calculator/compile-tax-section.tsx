import { compileTaxOf } from '@/lib/analysis/compile-tax';
import { describeCompileTax } from '@/lib/wording/compile-tax';
import { CadenceChart } from '../charts/cadence-chart';
import { ShareButton } from '../share/share-button';
import { useMoney, usePlan } from '../store';
import { Section } from '../ui/section';
import { BreakEvenTable, CostOfChange, SpeedupField, WhatIfNotice } from './compile-tax';

export function CompileTaxSection() {
  const tax = compileTaxOf(usePlan());
  const money = useMoney();
  return (
    <Section
      id="compile-tax"
      title="The compile tax"
      term="compileTax"
      action={
        <ShareButton look="quiet" widget="compile-tax">
          Embed
        </ShareButton>
      }
    >
      <p className="leading-relaxed">{describeCompileTax(tax, money)}</p>
      <WhatIfNotice tax={tax} />
      <div className="grid grid-cols-1 items-start gap-x-8 gap-y-3 md:grid-cols-2">
        <CadenceChart />
        <div className="space-y-3">
          <CostOfChange tax={tax} />
          <BreakEvenTable tax={tax} />
          <div className="grid items-end gap-x-4 gap-y-2 sm:grid-cols-[9rem_1fr]">
            <SpeedupField tax={tax} />
            <p className="text-xs text-muted">
              Two sources timed a build against vLLM. One found it 8 to 16% faster, but its figures exceed what the
              GPU's memory bandwidth allows. The other, decode only, found it 4 to 25% slower.
            </p>
          </div>
          <p className="text-xs text-muted">{tax.compiled.engine.note}</p>
        </div>
      </div>
    </Section>
  );
}
