import type { CompileTax, TaxSide } from '@/lib/analysis/compile-tax';
import { formatSeconds } from '@/lib/base/format';
import { overheadBeside } from '@/lib/cost/bill';
import {
  describeBreakEvenCadence,
  describeBreakEvenVolume,
  describeCrossovers,
  describeNeededSpeedup,
} from '@/lib/wording/compile-tax';
import { unitNameOf } from '@/lib/wording/threshold';
import { ScenarioField } from '../inputs/scenario-field';
import { useMoney, usePlan } from '../store';
import { DataTable } from '../ui/data-table';
import { EngineName } from '../ui/engine-name';
import { Notice } from '../ui/notice';
import { Term } from '../ui/term';

export function CostOfChange({ tax: { baseline, compiled } }: { tax: CompileTax }) {
  const money = useMoney();
  const row = (title: string, text: (side: TaxSide, other: TaxSide) => string) => [
    title,
    text(baseline, compiled),
    text(compiled, baseline),
  ];
  return (
    <DataTable
      label="Cost of change"
      header={[
        'What it costs',
        <EngineName key="baseline" engine={baseline.engine} />,
        <EngineName key="compiled" engine={compiled.engine} />,
      ]}
      rows={[
        row('One model change', ({ bill }) => money(bill?.oneChangeUsd)),
        row('Per month, with extra upkeep', ({ bill }, other) => money(bill && overheadBeside(bill, other.bill))),
        row('New weights to first request', ({ waitSeconds }) => formatSeconds(waitSeconds)),
      ]}
    />
  );
}

export function BreakEvenTable({ tax: { requiredSpeedup, breakEven } }: { tax: CompileTax }) {
  const { scenario } = usePlan();
  if (!requiredSpeedup) return null;
  const rows = [
    ['Speed-up needed', ...[requiredSpeedup.perToken, requiredSpeedup.wholeGpus].map(describeNeededSpeedup)],
  ];
  if (breakEven) {
    rows.push([
      unitNameOf(scenario).replace(/^./, (first) => first.toUpperCase()),
      describeBreakEvenVolume(breakEven.outputTokensPerMonth, scenario),
      describeCrossovers(breakEven.wholeGpus, scenario),
    ]);
    rows.push([
      'Changes per month',
      describeBreakEvenCadence(breakEven.changesPerMonth),
      describeBreakEvenCadence(breakEven.wholeGpusChangesPerMonth),
    ]);
  }
  return (
    <div>
      <DataTable
        label="Break-even"
        header={[
          'When a build pays off',
          <Term key="token" id="perToken">
            Per token
          </Term>,
          <Term key="gpus" id="wholeGpus">
            In whole GPUs
          </Term>,
        ]}
        rows={rows}
      />
      {!breakEven && (
        <p className="border-t border-line pt-1.5 text-xs text-muted print:hidden">
          Assume a speed-up to see at what volume, and at how many changes per month, a build pays.
        </p>
      )}
    </div>
  );
}

export function SpeedupField({ tax }: { tax: CompileTax }) {
  return (
    <ScenarioField
      path="operations.assumedCompiledSpeedup"
      whenEmpty={tax.speedup?.basis === 'measured' ? 'as measured' : 'try 15'}
    />
  );
}

export function WhatIfNotice({ tax }: { tax: CompileTax }) {
  if (tax.canRunHere) return null;
  return <Notice tone="warning">The compiled engine runs on NVIDIA alone, so this is a what-if.</Notice>;
}
