import { type ComponentType, startTransition, useEffect, useState } from 'react';
import { Button } from './button';
import { Notice } from './notice';

interface Part<Props> {
  load(): Promise<ComponentType<Props>>;
  /** Kept once it has arrived, so that it shows at once the next time. */
  Loaded?: ComponentType<Props>;
}

function OnDemand<Props extends object>({ part, props }: { part: Part<Props>; props: Props }) {
  const [status, setStatus] = useState<'loading' | 'loaded' | 'failed'>(part.Loaded ? 'loaded' : 'loading');
  useEffect(() => {
    if (status === 'loading') {
      part.load().then(
        (component) => {
          part.Loaded = component;
          startTransition(() => setStatus('loaded'));
        },
        () => setStatus('failed'),
      );
    }
    if (status !== 'failed') return;
    const retry = () => setStatus('loading');
    window.addEventListener('online', retry);
    return () => window.removeEventListener('online', retry);
  }, [part, status]);
  if (status !== 'failed') return part.Loaded && <part.Loaded {...props} />;
  return (
    <Notice tone="warning">
      This part did not load. Check your connection.
      <Button look="quiet" onClick={() => setStatus('loading')}>
        Try again
      </Button>
    </Notice>
  );
}

/**
 * For what the first answer does not need, such as a chart, a tab or a dialog. Its code loads when it is first shown.
 * If that fails, only this part says so, and it tries again on request or once the browser is back online.
 */
export function onDemand<Props extends object>(load: Part<Props>['load']): ComponentType<Props> {
  const part: Part<Props> = { load };
  return (props) => <OnDemand part={part} props={props} />;
}
