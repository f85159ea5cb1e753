/** `height` suits a plain frame about 640 px wide. */
export const WIDGETS = [
  { id: 'cost', name: 'Cost', title: 'LLM serving cost', height: 400 },
  { id: 'compile-tax', name: 'Compile tax', title: 'The compile tax', height: 560 },
  { id: 'compare', name: 'Compare', title: 'LLM engines side by side', height: 760 },
  { id: 'decision', name: 'Decision', title: 'Which LLM engine to run', height: 760 },
] as const;

export type Widget = (typeof WIDGETS)[number];

export const THEMES = ['auto', 'light', 'dark'] as const;
export type Theme = (typeof THEMES)[number];

export const widgetById = (id: string | null): Widget | undefined => WIDGETS.find((widget) => widget.id === id);

export const themeNamed = (name: string | null): Theme => THEMES.find((theme) => theme === name) ?? 'auto';
