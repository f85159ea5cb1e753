import { SaveButton } from './save-button';

const make = async (button: HTMLElement) => (await import('./chart-picture')).pictureOf(button.closest('[data-chart]'));

/** Saves the chart in whose frame it stands. */
export function SaveChart({ title }: { title: string }) {
  const words = title.toLowerCase().match(/[a-z\d]+/g) ?? [];
  return (
    <SaveButton aria-label={`Save PNG: ${title}`} fileName={`${['tokenbill', ...words].join('-')}.png`} make={make}>
      Save PNG
    </SaveButton>
  );
}
