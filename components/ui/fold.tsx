import { type ReactNode, useState } from 'react';

interface Props {
  title: string;
  /** What is set inside, shown while it is closed. */
  summary?: string;
  className?: string;
  children: ReactNode;
}

/** Renders its children once first opened, so folded code and work cost nothing until then. */
export function Fold({ title, summary, className, children }: Props) {
  const [wasOpened, setWasOpened] = useState(false);
  // It may have been opened in the server's HTML, before anything listened.
  const noteIfOpen = (details: HTMLDetailsElement | null) => {
    if (details?.open) setWasOpened(true);
  };
  return (
    <details ref={noteIfOpen} className={className} onToggle={() => setWasOpened(true)}>
      <summary className="flex min-h-8 list-none items-center gap-1.5 text-xs [&::-webkit-details-marker]:hidden">
        <span aria-hidden className="w-2 text-muted in-[details[open]>summary]:rotate-90">
          ›
        </span>
        <span className="py-1 font-medium in-[details:has([aria-invalid=true])>summary]:text-bad">{title}</span>
        <span className="min-w-16 flex-1 truncate pl-2 text-right text-muted">{summary}</span>
      </summary>
      <div className="space-y-3 pt-1 pb-3">{wasOpened && children}</div>
    </details>
  );
}
