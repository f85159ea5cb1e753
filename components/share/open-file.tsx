import { useRef, useState } from 'react';
import { useReplace } from '../store';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Notice } from '../ui/notice';

export function OpenFile() {
  const input = useRef<HTMLInputElement>(null);
  const replace = useReplace();
  const [fault, setFault] = useState<string | null>(null);

  async function open(file: File) {
    try {
      const { readScenarioFile } = await import('@/lib/scenario/file');
      replace(await readScenarioFile(file));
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
          // So that the same file, once mended, can be chosen again.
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
