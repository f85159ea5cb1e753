import { LIMITS } from '@/lib/scenario/limits';
import { SectionField } from './section-field';

export function PrefixField() {
  return (
    <SectionField
      section="traffic"
      name="sharedPrefixShare"
      label="Shared prefix"
      term="prefix"
      unit="%"
      limit={LIMITS.sharedPrefixShare}
    />
  );
}
