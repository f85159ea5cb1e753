import { Section } from '../ui/section';
import { DecisionTable } from './decision-table';

export function DecisionSection() {
  return (
    <Section id="rules" title="Rules of thumb">
      <p className="text-xs text-muted">
        When bills are within 2% of each other, the first matching rule chooses. A rule never picks a more expensive
        fleet.
      </p>
      <DecisionTable />
    </Section>
  );
}
