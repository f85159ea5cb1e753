import dynamic from 'next/dynamic';
import { type ComponentProps, useState } from 'react';
import type { Widget } from '@/lib/link/embed/widgets';
import { Button } from '../ui/button';

const ShareDialog = dynamic(() => import('./share-dialog').then((module) => module.ShareDialog), { ssr: false });

/** Opens the share dialog, with `widget` ready to copy. */
export function ShareButton({ widget, ...props }: ComponentProps<typeof Button> & { widget: Widget['id'] }) {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button aria-haspopup="dialog" onClick={() => setIsOpen(true)} {...props} />
      {isOpen && <ShareDialog widget={widget} onClose={() => setIsOpen(false)} />}
    </>
  );
}
