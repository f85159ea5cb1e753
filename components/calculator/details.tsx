import { Charts } from '../charts/charts';
import { HostingPanel } from '../hosting/hosting-panel';
import { OwnNumbers } from '../own/own-numbers';
import { WorkingSection } from '../working/working';
import { DecisionSection } from './decision-table';
import { ExistingGpus } from './existing-gpus';
import { MemorySection } from './memory';
import { Results } from './stale';

/** Everything below the table. It loads after the first screen. */
export function Details() {
  return (
    <>
      <Results>
        <Charts />
        <HostingPanel />
        <ExistingGpus />
        <MemorySection />
      </Results>
      <OwnNumbers />
      <Results>
        <DecisionSection />
        <WorkingSection />
      </Results>
    </>
  );
}
