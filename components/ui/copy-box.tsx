import { useState } from 'react';
import { Button } from './button';

/** A command or snippet, with a button that copies it. */
export function CopyBox({ label, text }: { label: string; text: string }) {
  const [result, setResult] = useState<{ text: string; message: string } | null>(null);
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setResult({ text, message: 'Copied' });
    } catch {
      // Browsers withhold the clipboard from plain-HTTP pages.
      setResult({ text, message: 'Select it and copy' });
    }
  }
  return (
    <div className="flex items-start gap-2 rounded-md bg-sunken p-2">
      <code
        className="max-h-80 min-w-0 flex-1 overflow-y-auto py-1 font-mono text-xs wrap-anywhere whitespace-pre-wrap select-all"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a long text scrolls, by keyboard too
        tabIndex={0}
      >
        {text}
      </code>
      <Button aria-label={`Copy ${label}`} onClick={copy}>
        <span aria-live="polite">{result?.text === text ? result.message : 'Copy'}</span>
      </Button>
    </div>
  );
}
