import { type ComponentProps, useState } from 'react';
import type { Widget } from '@/lib/link/embed/widgets';
import { Live } from '../pace';
import { Button } from '../ui/button';
import { onDemand } from '../ui/on-demand';

const ShareDialog = onDemand(() => import('./share-dialog').then((module) => module.ShareDialog));

/** Opens the share dialog, with `widget` ready to copy. */
export function ShareButton({ widget, ...props }: ComponentProps<typeof Button> & { widget: Widget['id'] }) {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button aria-haspopup="dialog" onClick={() => setIsOpen(true)} {...props} />
      {isOpen && (
        <Live>
          <ShareDialog widget={widget} onClose={() => setIsOpen(false)} />
        </Live>
      )}
    </>
  );
}
