import type { SizedOption } from '@/lib/options/pricing';
import { Notice } from './notice';

export function Warnings({ option }: { option: SizedOption | null }) {
  return option?.warnings.map(({ code, message }) => (
    <Notice key={code} tone="warning">
      {message}
    </Notice>
  ));
}
