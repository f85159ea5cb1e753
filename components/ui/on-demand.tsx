import { type ComponentType, useEffect, useState } from 'react';
import { Button } from './button';
import { Notice } from './notice';

/**
 * For what the first answer does not need, such as a chart, a tab or a dialog. Its code loads when it is first shown.
 * If that fails, only this part says so, and it tries again on request or once the browser is back online.
 */
export function onDemand<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  let Loaded: ComponentType<Props> | undefined;
  return function OnDemand(props) {
    const [status, setStatus] = useState<'loading' | 'loaded' | 'failed'>(Loaded ? 'loaded' : 'loading');
    useEffect(() => {
      if (status === 'loading') {
        load().then(
          (component) => {
            Loaded = component;
            setStatus('loaded');
          },
          () => setStatus('failed'),
        );
      }
      if (status !== 'failed') return;
      const retry = () => setStatus('loading');
      window.addEventListener('online', retry);
      return () => window.removeEventListener('online', retry);
    }, [status]);
    if (status !== 'failed') return Loaded && <Loaded {...props} />;
    return (
      <Notice tone="warning">
        This part did not load. Check your connection.
        <Button look="quiet" onClick={() => setStatus('loading')}>
          Try again
        </Button>
      </Notice>
    );
  };
}
