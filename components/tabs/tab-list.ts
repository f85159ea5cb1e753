/** Each tab, with the ids of the sections in it. An address that ends in one of those opens the tab. */
export const TABS = [
  { id: 'engines', name: 'Engines', anchors: ['compile-tax', 'rules'] },
  { id: 'hardware', name: 'Hardware', anchors: ['options', 'charts', 'existing', 'memory'] },
  { id: 'pay', name: 'Ways to pay', anchors: ['hosting'] },
  { id: 'models', name: 'Models', anchors: ['compare-models', 'savings'] },
  { id: 'measure', name: 'Measure', anchors: ['own'] },
  { id: 'deploy', name: 'Deploy', anchors: ['working'] },
] as const;

export type TabId = (typeof TABS)[number]['id'];

export const tabNamed = (name: string | null): TabId => TABS.find(({ id }) => id === name)?.id ?? 'engines';

export const tabWith = (anchor: string): TabId | undefined =>
  TABS.find(({ anchors }) => anchors.some((each) => each === anchor))?.id;
