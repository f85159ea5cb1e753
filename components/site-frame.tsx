import type { ReactNode } from 'react';
import { PRICE_LIST } from '@/lib/catalog/price-lists';

// Plain anchors: each page stands alone, and Back then reopens the calculator from its link.
const PAGES = [
  { href: '/benchmarks', name: 'Benchmarks' },
  { href: '/method', name: 'Method' },
];

export function SiteFrame({ children }: { children: ReactNode }) {
  return (
    <div className="min-h-screen bg-page">
      <header className="border-b border-line bg-surface print:hidden">
        <div className="mx-auto flex h-12 max-w-7xl items-center gap-4 px-4">
          <a href="/" className="text-base font-semibold tracking-tight">
            Tokenbill
          </a>
          <p className="hidden text-muted md:block">What an open LLM costs to serve, and which engine to run</p>
          <nav aria-label="Pages" className="ml-auto flex gap-4">
            {PAGES.map(({ href, name }) => (
              <a key={href} href={href} className="py-2 text-muted hover:text-ink">
                {name}
              </a>
            ))}
          </nav>
        </div>
      </header>
      <main className="mx-auto max-w-7xl px-4 py-3 print:p-0">{children}</main>
      <footer className="mx-auto max-w-7xl px-4 pt-4 pb-20 text-xs text-muted lg:pb-8 print:hidden">
        Benchmarks belong to{' '}
        <a className="link" href="/benchmarks#sources">
          their publishers
        </a>
        . GPU prices are from{' '}
        <a className="link" href={PRICE_LIST.source.url}>
          {PRICE_LIST.source.name}
        </a>{' '}
        ({PRICE_LIST.source.licence}). Tokenbill is MIT-licensed.
      </footer>
    </div>
  );
}
