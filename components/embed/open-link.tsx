import { useContext, useEffect, useState } from 'react';
import { IN_FRAGMENT } from '@/lib/link/address';
import { PublicUrl } from '../share/public-url';
import { usePinned, usePlan, useScenarioState } from '../store';

/** Opens the full page on what the reader now sees. */
export function OpenLink({ token }: { token: string | null }) {
  const { scenario } = usePlan();
  const pinned = usePinned();
  const needsNewLink = useScenarioState((state) => state.isEdited) || token === IN_FRAGMENT;
  const [link, setLink] = useState(token === null ? '/' : `/?${new URLSearchParams({ s: token })}`);
  useEffect(() => {
    if (needsNewLink) import('@/lib/link/link').then(({ linkTo }) => setLink(linkTo(scenario, pinned)));
  }, [needsNewLink, scenario, pinned]);
  return (
    <a
      className="link ml-auto shrink-0 text-xs font-medium"
      href={(useContext(PublicUrl) ?? '') + link}
      target="_blank"
      rel="noopener"
    >
      Open in Tokenbill
    </a>
  );
}
