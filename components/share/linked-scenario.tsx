'use client';

import { type ReactNode, useEffect, useState } from 'react';
import { extrasIn, queryFor, tokenIn } from '@/lib/link/address';
import type { Opening } from '@/lib/link/opening';
import { ScenarioProvider } from '../store';
import { Notice } from '../ui/notice';
import { PublicUrl } from './public-url';

interface Props {
  opening: Opening;
  publicUrl: string | null;
  /** In a widget, links open in a new tab. */
  isFramed?: boolean;
  children: ReactNode;
}

/** The server's opening or, where the link is in the fragment, the browser's. */
function useOpening(fromServer: Opening): Opening {
  const [opening, setOpening] = useState(fromServer);
  const needsFragment = fromServer.state === 'in-fragment' && opening.state !== 'open';
  useEffect(() => {
    if (!needsFragment) return;
    const open = () =>
      import('./open-address')
        .then(({ openAddress }) => openAddress(window.location.href))
        .then(setOpening, ({ message }: Error) =>
          setOpening({ state: 'refused', message: `Its benchmarks did not load (${message}). Reload to try again.` }),
        );
    open();
    // Pasting the whole link over a cut one changes only the fragment, which loads no page.
    window.addEventListener('hashchange', open);
    return () => window.removeEventListener('hashchange', open);
  }, [needsFragment]);
  // A link that lost its query would otherwise show the example, since no server sees a fragment.
  useEffect(() => {
    const token = tokenIn(window.location.search) === null && tokenIn(window.location.hash);
    if (token) window.location.replace(queryFor(token, extrasIn(window.location.search)));
  }, []);
  return opening;
}

/** Shows its children the scenario in the address. If there is a fault, it shows that and no figures. */
export function LinkedScenario({ opening: fromServer, publicUrl, isFramed = false, children }: Props) {
  const opening = useOpening(fromServer);
  if (opening.state === 'open') {
    return (
      <PublicUrl value={publicUrl}>
        <ScenarioProvider link={opening.link}>{children}</ScenarioProvider>
      </PublicUrl>
    );
  }
  if (opening.state === 'in-fragment') {
    return (
      <p role="status" className={`text-muted ${isFramed ? '' : 'min-h-screen'}`}>
        Opening the link…<noscript> A link this long needs JavaScript.</noscript>
      </p>
    );
  }
  return (
    <div className={isFramed ? 'space-y-3' : 'card mx-auto my-8 max-w-xl space-y-3 p-5'}>
      <h1 className="text-lg font-semibold">This link cannot be opened</h1>
      <Notice tone="error">{opening.message}</Notice>
      <p>
        <a className="link" href="/" target={isFramed ? '_blank' : undefined}>
          Start your own scenario in Tokenbill
        </a>
      </p>
    </div>
  );
}
