import { useMemo } from 'react';
import { queryFor, settingsIn } from '@/lib/link/address';
import type { Widget } from '@/lib/link/embed/widgets';
import { tokenFor } from '@/lib/link/link';
import { toScenarioFile } from '@/lib/link/scenario-file';
import { isLoopback } from '@/lib/probe/address-policy';
import { useIsStale, usePinned, usePlan } from '../store';
import { Button } from '../ui/button';
import { CopyBox } from '../ui/copy-box';
import { Dialog } from '../ui/dialog';
import { Notice } from '../ui/notice';
import { EmbedOptions } from './embed-options';
import { usePublicOrigin } from './public-url';
import { SaveButton } from './save-button';

export function ShareDialog({ widget, onClose }: { widget: Widget['id']; onClose(): void }) {
  const { scenario } = usePlan();
  const pinned = usePinned();
  const origin = usePublicOrigin();
  const isStale = useIsStale();
  const token = useMemo(() => tokenFor(scenario, pinned), [scenario, pinned]);
  const tab = settingsIn(window.location.search).get('tab');
  const makeFile = async () => new Blob([toScenarioFile(scenario, pinned)], { type: 'application/json' });
  return (
    <Dialog title="Share" onClose={onClose}>
      {isLoopback(new URL(origin).hostname) && (
        <Notice tone="warning">
          Readers cannot reach {origin}: it is this computer. To publish, deploy Tokenbill with its Dockerfile or with{' '}
          <code>tokenbill serve --host 0.0.0.0</code>, and set <code>TOKENBILL_PUBLIC_URL</code> to its address.
        </Notice>
      )}
      {isStale && <Notice tone="warning">This shares the last valid scenario, not what is in the fields now.</Notice>}
      <div className="space-y-2 [&_code]:max-h-20 [&_code]:overflow-hidden">
        <h3 className="font-semibold">Link</h3>
        <CopyBox label="the link" text={`${origin}/${queryFor(token, tab ? { tab } : {})}`} />
        <div className="flex flex-wrap items-center gap-2">
          <p className="mr-auto text-xs text-muted">
            It holds {pinned ? 'both scenarios' : 'the whole scenario'}, with prices and your own curves.
          </p>
          <SaveButton look="plain" fileName="tokenbill-scenario.json" make={makeFile}>
            Save JSON
          </SaveButton>
          <Button onClick={() => window.print()}>Print a memo</Button>
        </div>
      </div>
      <EmbedOptions origin={origin} token={token} firstWidget={widget} />
    </Dialog>
  );
}
