import { type ComponentType, lazy, Suspense } from 'react';

/** For what only a click reveals, such as a dialog or a fold's contents. Its code loads then. */
export function onDemand<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  const Loaded: ComponentType<Props> = lazy(async () => ({ default: await load() }));
  return (props) => (
    <Suspense>
      <Loaded {...props} />
    </Suspense>
  );
}
