import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { PlanFinding } from '@/lib/probe/check/finding';
import type { ProbeResult } from '@/lib/probe/result';
import type { Deployment } from '@/lib/probe/to-curve';

/** What a result was measured on, or held against. It is fixed at the start, so no later edit of the form changes it. */
export type Subject = { kind: 'sweep'; deployment: Deployment } | { kind: 'check'; finding: PlanFinding | null };

export type KeptResult = Subject & { id: string; result: ProbeResult };

const STORAGE_KEY = 'tokenbill-probe-results';

/** Newest first. They stay in this browser until discarded, and hold neither key nor address. */
export const useKeptResults = create(
  persist(() => ({ results: [] as KeptResult[] }), { name: STORAGE_KEY, version: 1 }),
);

// Another tab's results must not be written over.
globalThis.addEventListener?.('storage', ({ key }) => key === STORAGE_KEY && useKeptResults.persist.rehydrate());

function change(edit: (results: KeptResult[]) => KeptResult[]): void {
  try {
    useKeptResults.setState(({ results }) => ({ results: edit(results) }));
  } catch {
    // The storage is full. The page still shows the result, and can save it as a file.
  }
}

export const keepResult = (kept: KeptResult): void =>
  change((results) =>
    results.some(({ id }) => id === kept.id)
      ? results.map((known) => (known.id === kept.id ? kept : known))
      : [kept, ...results],
  );

export const discardResult = (id: string): void => change((results) => results.filter((kept) => kept.id !== id));
