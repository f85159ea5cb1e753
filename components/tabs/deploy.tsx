import { Results } from '../calculator/stale';
import { WorkingSection } from '../working/working';

export function Deploy() {
  return (
    <Results>
      <WorkingSection />
    </Results>
  );
}
