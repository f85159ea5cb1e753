/** `height` fits a plain frame 640 px wide, with a notice. The share dialog measures its own. */
export const WIDGETS = [
  { id: 'cost', name: 'Cost', title: 'LLM serving cost', height: 540 },
  { id: 'compile-tax', name: 'Compile tax', title: 'The compile tax', height: 630 },
  { id: 'compare', name: 'Compare', title: 'LLM engines side by side', height: 940 },
  { id: 'decision', name: 'Decision', title: 'Which LLM engine to run', height: 860 },
] as const;

export type Widget = Omit<(typeof WIDGETS)[number], 'height'> & { height: number };

export const THEMES = ['auto', 'light', 'dark'] as const;
export type Theme = (typeof THEMES)[number];

/** The first widget is the default. */
export const widgetById = (id: string | undefined): Widget => WIDGETS.find((widget) => widget.id === id) ?? WIDGETS[0];

/** The calculator's own address stands for the first widget. */
export const widgetAt = ({ pathname }: URL): Widget | undefined =>
  pathname === '/' ? WIDGETS[0] : WIDGETS.find(({ id }) => pathname === `/embed/${id}`);

export const themeNamed = (name: string | undefined): Theme => THEMES.find((theme) => theme === name) ?? 'auto';
