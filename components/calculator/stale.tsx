import type { ReactNode } from 'react';
import { useIsLoading, useIsStale, useScenarioState, useUpdate } from '../store';
import { Button } from '../ui/button';

/** Greys out results that no longer answer the inputs. */
export function Results({ className = '', children }: { className?: string; children: ReactNode }) {
  const isStale = useIsStale();
  return (
    <div
      data-stale={isStale}
      className={`min-w-0 space-y-3 ${isStale ? 'grayscale [--ink:var(--muted)] text-muted' : ''} ${className}`}
    >
      {children}
    </div>
  );
}

/** The field may be in a fold that has since been closed. */
function showField(id: string): void {
  const field = document.getElementById(id);
  for (const fold of document.querySelectorAll('details')) fold.open ||= fold.contains(field);
  field?.focus();
}

/** Floats over the page, so that nothing moves when it appears. */
export function StaleNotice() {
  const isStale = useIsStale();
  const loadError = useScenarioState((state) => state.loadError);
  const isLoading = useIsLoading();
  const update = useUpdate();
  const [fieldId, label] = Object.entries(useScenarioState((state) => state.invalidFields))[0] ?? [];
  const cause = isLoading ? "loading this model's benchmarks" : `“${label}” needs fixing`;
  return (
    <div role="status" className="pointer-events-none fixed inset-x-0 top-2 z-20 flex justify-center px-2">
      {isStale && (
        <p className="pointer-events-auto rounded-md border border-warn bg-warn-surface px-3 py-1.5 text-xs text-warn shadow">
          Stale: {loadError ? `the benchmarks did not load (${loadError})` : cause}. This is the last good answer.
          {fieldId && (
            <Button look="quiet" onClick={() => showField(fieldId)}>
              Show the field
            </Button>
          )}
          {loadError && (
            <Button look="quiet" onClick={() => update((scenario) => scenario)}>
              Retry
            </Button>
          )}
        </p>
      )}
    </div>
  );
}
