/** `height` suits a plain frame about 640 px wide. */
export const WIDGETS = [
  { id: 'cost', name: 'Cost', title: 'LLM serving cost', height: 430 },
  { id: 'compile-tax', name: 'Compile tax', title: 'The compile tax', height: 600 },
  { id: 'compare', name: 'Compare', title: 'LLM engines side by side', height: 870 },
  { id: 'decision', name: 'Decision', title: 'Which LLM engine to run', height: 750 },
] as const;

export type Widget = (typeof WIDGETS)[number];

export const THEMES = ['auto', 'light', 'dark'] as const;
export type Theme = (typeof THEMES)[number];

/** The first widget is the default. */
export const widgetById = (id: string | null): Widget => WIDGETS.find((widget) => widget.id === id) ?? WIDGETS[0];

/** The calculator's own address stands for the first widget. */
export const widgetAt = ({ pathname }: URL): Widget | undefined =>
  pathname === '/' ? WIDGETS[0] : WIDGETS.find(({ id }) => pathname === `/embed/${id}`);

export const themeNamed = (name: string | null): Theme => THEMES.find((theme) => theme === name) ?? 'auto';
