import type { Curve } from '../catalog/schema';
import type { Scenarios } from '../scenario/file';

export interface OpenedLink extends Scenarios {
  /** The date of the benchmark data that the sender saw. */
  benchmarksDate: string;
  /** The sender's release chose and sized set-ups by other rules. */
  isFromOlderMethod: boolean;
}

/** With the published curves of its models. */
export interface LoadedLink extends OpenedLink {
  curvesByModel: Record<string, readonly Curve[]>;
}

/** What a page's address came to. Only the browser can open a link that is in the fragment. */
export type Opening =
  { state: 'open'; link: LoadedLink } | { state: 'refused'; message: string } | { state: 'in-fragment' };

export const modelsIn = ({ scenario, pinned }: Scenarios): string[] =>
  pinned && pinned.model !== scenario.model ? [scenario.model, pinned.model] : [scenario.model];
