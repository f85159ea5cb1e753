import { useContext } from 'react';
import { IN_FRAGMENT } from '@/lib/link/address';
import { PublicUrl } from '../share/public-url';
import { useScenarioState } from '../store';
import { onDemand } from '../ui/on-demand';
import { OpenAnchor } from './open-anchor';

const EditedLink = onDemand(() => import('./edited-link').then((module) => module.EditedLink));

/** Opens the full page on what the reader now sees. Until a link to that can be made, there is none. */
export function OpenLink({ token }: { token: string | null }) {
  const origin = useContext(PublicUrl) ?? '';
  const needsNewLink = useScenarioState((state) => state.isEdited) || token === IN_FRAGMENT;
  return (
    <div className="ml-auto min-h-4 min-w-28 text-right text-xs">
      {needsNewLink ? (
        <EditedLink origin={origin} />
      ) : (
        <OpenAnchor href={origin + (token === null ? '/' : `/?${new URLSearchParams({ s: token })}`)} />
      )}
    </div>
  );
}
