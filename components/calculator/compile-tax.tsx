import type { CompileTax, TaxSide } from '@/lib/advice/compile-tax';
import { formatCompact, formatPercent, formatSeconds } from '@/lib/format';
import { LIMITS } from '@/lib/scenario/limits';
import {
  describeBreakEvenCadence,
  describeBreakEvenVolume,
  describeCompileTax,
  NEVER,
} from '@/lib/wording/compile-tax';
import { SectionField } from '../inputs/section-field';
import { useMoney, usePlan } from '../store';
import { DataTable } from '../ui/data-table';
import { EngineName } from '../ui/engine-name';
import { Notice } from '../ui/notice';
import { Section } from '../ui/section';
import { Term } from '../ui/term';

export function CostOfChange({ tax: { baseline, compiled } }: { tax: CompileTax }) {
  const money = useMoney();
  const row = (title: string, text: (side: TaxSide) => string) => [title, text(baseline), text(compiled)];
  return (
    <DataTable
      label="Cost of change"
      header={[
        'What it costs',
        <EngineName key="baseline" engine={baseline.engine} />,
        <EngineName key="compiled" engine={compiled.engine} />,
      ]}
      rows={[
        row('One change', ({ bill }) => money(bill?.oneChangeUsd)),
        row('A month, with upkeep', ({ bill }) => money(bill?.changesUsd)),
        row('New weights to first request', ({ waitSeconds }) => formatSeconds(waitSeconds)),
      ]}
    />
  );
}

export function BreakEvenTable({ tax: { requiredSpeedup, breakEven } }: { tax: CompileTax }) {
  if (!requiredSpeedup) return null;
  const needed = (speedup: number | null) => (speedup === null ? NEVER : formatPercent(speedup));
  const rows = [['Speed-up needed', needed(requiredSpeedup.perToken), needed(requiredSpeedup.wholeGpus)]];
  if (breakEven) {
    const { first, lasting, isExact } = breakEven.wholeGpus;
    const forGood =
      lasting === null ? 'never for good' : `for good ${isExact ? 'above' : 'by'} ${formatCompact(lasting)}`;
    const firstTime = first === 0 ? 'at first' : `first above ${formatCompact(first)}`;
    const inWholeGpus = first === lasting ? describeBreakEvenVolume(first) : `${firstTime}, ${forGood}`;
    rows.push(['Output tokens a month', describeBreakEvenVolume(breakEven.outputTokensPerMonth), inWholeGpus]);
    rows.push([
      'Changes a month',
      describeBreakEvenCadence(breakEven.changesPerMonth),
      describeBreakEvenCadence(breakEven.wholeGpusChangesPerMonth),
    ]);
  } else {
    rows.push(...['Output tokens a month', 'Changes a month'].map((title) => [title, 'assume a speed-up', '']));
  }
  return (
    <DataTable
      label="Break-even"
      header={[
        'When it pays',
        <Term key="token" id="perToken">
          Per token
        </Term>,
        <Term key="gpus" id="wholeGpus">
          In whole GPUs
        </Term>,
      ]}
      rows={rows}
    />
  );
}

export function SpeedupField({ tax }: { tax: CompileTax }) {
  return (
    <SectionField
      section="operations"
      name="assumedCompiledSpeedup"
      label="Assume a speed-up"
      unit="%"
      limit={LIMITS.compiledSpeedup}
      whenEmpty={tax.speedup?.basis === 'measured' ? 'as measured' : 'try 15'}
    />
  );
}

export function WhatIfNotice({ tax }: { tax: CompileTax }) {
  if (tax.canRunHere) return null;
  return <Notice tone="warning">The compiled engine runs on NVIDIA alone, so this is a what-if.</Notice>;
}

export function CompileTaxSection() {
  const tax = usePlan().compileTax;
  const money = useMoney();
  if (!tax) return null;
  return (
    <Section id="compile-tax" title="The compile tax" term="compileTax">
      <p className="leading-relaxed">{describeCompileTax(tax, money)}</p>
      <WhatIfNotice tax={tax} />
      <div className="grid items-start gap-x-8 gap-y-3 md:grid-cols-2 print:grid-cols-2">
        <CostOfChange tax={tax} />
        <BreakEvenTable tax={tax} />
      </div>
      <div className="grid items-end gap-x-4 gap-y-2 sm:grid-cols-[9rem_1fr] print:hidden">
        <SpeedupField tax={tax} />
        <p className="text-xs text-muted">
          Two sources timed a build against vLLM: 8 to 16% faster in one that beats the hardware limit, 4 to 25% slower
          in a decode-only one. {tax.compiled.engine.note}
        </p>
      </div>
    </Section>
  );
}
