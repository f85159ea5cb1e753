import type { Metadata } from 'next';
import { Findings } from '@/components/benchmarks/findings';
import { Backtest } from '@/components/method/backtest';
import { Limits } from '@/components/method/limits';
import { PhysicalModel } from '@/components/method/physical-model';
import { Scorecard } from '@/components/method/scorecard';
import { Steps } from '@/components/method/steps';

export const metadata: Metadata = { title: 'Method' };

export default function MethodPage() {
  return (
    <div className="space-y-3">
      <div className="py-2">
        <h1 className="text-xl font-semibold tracking-tight">Method</h1>
        <p className="text-muted">How a workload becomes a bill, and how far to trust the figure.</p>
      </div>
      <Steps />
      <Scorecard />
      <Backtest />
      <PhysicalModel />
      <Findings title="Shared prefixes" only={['prefix-hit-rate', 'distinct-prefixes']} />
      <Limits />
    </div>
  );
}
