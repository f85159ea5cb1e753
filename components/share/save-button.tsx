import { type ComponentProps, useState } from 'react';
import { Button } from '../ui/button';

const KEEP_MS = 60_000;

function download(name: string, contents: Blob): void {
  const href = URL.createObjectURL(contents);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // Some browsers read the file only once the user has agreed to save it.
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}

interface Props extends ComponentProps<typeof Button> {
  fileName: string;
  make(button: HTMLElement): Promise<Blob | null>;
}

/** Hands the user a file that is made in the browser. */
export function SaveButton({ fileName, make, children, ...button }: Props) {
  const [hasFailed, setHasFailed] = useState(false);
  async function save(element: HTMLElement) {
    const contents = await make(element).catch(() => null);
    setHasFailed(!contents);
    if (contents) download(fileName, contents);
  }
  return (
    <Button look="quiet" {...button} onClick={({ currentTarget }) => save(currentTarget)}>
      <span aria-live="polite">{hasFailed ? 'Not saved: try again' : children}</span>
    </Button>
  );
}
