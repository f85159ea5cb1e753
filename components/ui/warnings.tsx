import type { SizedOption } from '@/lib/options/pricing';
import { wordedWarnings } from '@/lib/wording/reasons';
import { Notice } from './notice';

export function Warnings({ option }: { option: SizedOption | null }) {
  return (
    option &&
    wordedWarnings(option).map(({ code, message }) => (
      <Notice key={code} tone="warning">
        {message}
      </Notice>
    ))
  );
}
