import { useRef, useState } from 'react';
import { BENCHMARKS_DATE } from '@/lib/link/benchmarks-date';
import { useReplace, useScenarioState } from '../store';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Notice } from '../ui/notice';

export function OpenFile() {
  const input = useRef<HTMLInputElement>(null);
  const replace = useReplace();
  const openLink = useScenarioState((state) => state.open);
  const [fault, setFault] = useState<string | null>(null);

  async function open(file: File) {
    try {
      const [{ readScenarioFile }, { curvesFor }] = await Promise.all([
        import('@/lib/scenario/file'),
        import('./open-address'),
      ]);
      const { scenario, pinned } = await readScenarioFile(file);
      if (pinned) {
        // A pinned scenario comes with its curves, as in a link.
        const curvesByModel = await curvesFor({ scenario, pinned });
        openLink({ scenario, pinned, curvesByModel, benchmarksDate: BENCHMARKS_DATE, isFromOlderMethod: false });
      }
      replace(scenario);
    } catch (error) {
      setFault(`${file.name}\n${(error as Error).message}`);
    }
  }

  return (
    <>
      <Button look="quiet" onClick={() => input.current?.click()}>
        Open a scenario
      </Button>
      <input
        ref={input}
        type="file"
        accept=".json,.jsonc,.txt"
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) open(target.files[0]);
          // So that the same file, once fixed, can be chosen again.
          target.value = '';
        }}
      />
      {fault && (
        <Dialog title="That file cannot be opened" onClose={() => setFault(null)}>
          <Notice tone="error">{fault}</Notice>
          <p>Your scenario is unchanged. Benchmark results and request logs go under “Your own numbers”.</p>
        </Dialog>
      )}
    </>
  );
}
