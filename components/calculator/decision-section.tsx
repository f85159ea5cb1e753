import { Section } from '../ui/section';
import { DecisionTable } from './decision-table';

export function DecisionSection() {
  return (
    <Section id="rules" title="Rules of thumb">
      <p className="text-xs text-muted">
        The first match chooses among engines whose bills are within 2%. It never buys a more expensive fleet.
      </p>
      <DecisionTable />
    </Section>
  );
}
