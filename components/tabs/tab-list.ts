export const TABS = [
  { id: 'engines', name: 'Engines' },
  { id: 'hardware', name: 'Hardware' },
  { id: 'pay', name: 'Ways to pay' },
  { id: 'models', name: 'Models' },
  { id: 'measure', name: 'Measure' },
  { id: 'deploy', name: 'Deploy' },
] as const;

export type TabId = (typeof TABS)[number]['id'];

export const tabNamed = (name: string | undefined): TabId => TABS.find(({ id }) => id === name)?.id ?? 'engines';

/** The sections that links in the page lead to, and the tab that holds each. */
export const ANCHORS = { options: 'hardware', hosting: 'pay', own: 'measure' } satisfies Record<string, TabId>;

export type Anchor = keyof typeof ANCHORS;

export const isAnchor = (id: string): id is Anchor => Object.hasOwn(ANCHORS, id);
