import { useEffect, useEffectEvent } from 'react';

/** Takes files dropped anywhere on the page, which the browser would otherwise open in its place. */
export function usePageDrop(onFiles: (files: File[]) => void): void {
  const take = useEffectEvent(onFiles);
  useEffect(() => {
    function handle(event: DragEvent) {
      const isTaken = event.defaultPrevented || (event.target as Element).matches?.('input[type=file]');
      if (isTaken || !event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (event.type === 'drop') take([...event.dataTransfer.files]);
    }
    addEventListener('dragover', handle);
    addEventListener('drop', handle);
    return () => {
      removeEventListener('dragover', handle);
      removeEventListener('drop', handle);
    };
  }, []);
}
