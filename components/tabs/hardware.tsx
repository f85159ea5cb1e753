import { ExistingGpus } from '../calculator/existing-gpus';
import { MemorySection } from '../calculator/memory';
import { OptionsTable } from '../calculator/options-table';
import { Results } from '../calculator/stale';
import { CostSpeedChart, ThroughputChart, TtftChart } from '../charts/load-charts';
import { GpuRatio } from '../hosting/gpu-ratio';
import { usePlan } from '../store';
import { TrafficDetail } from '../traffic/traffic-detail';
import { Section } from '../ui/section';

export function Hardware() {
  return (
    <Results>
      <TrafficDetail />
      <OptionsTable />
      {usePlan().verdict.option && (
        <section id="charts" aria-label="Charts" className="grid gap-3 md:grid-cols-2">
          <CostSpeedChart className="md:col-span-2" />
          <ThroughputChart />
          <TtftChart />
        </section>
      )}
      <MemorySection />
      <ExistingGpus />
      <Section title="Compare two GPUs">
        <GpuRatio />
      </Section>
    </Results>
  );
}
