import { LIMITS } from '@/lib/scenario/limits';
import { SectionField } from './section-field';

export function CadenceField() {
  return (
    <SectionField
      section="operations"
      name="modelChangesPerMonth"
      label="Model changes a month"
      term="changes"
      limit={LIMITS.modelChangesPerMonth}
    />
  );
}
