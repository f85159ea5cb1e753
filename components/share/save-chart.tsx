import { usePlanIfAny } from '../plan-context';
import { SaveButton } from './save-button';

/** Saves the chart in whose frame it stands. */
export function SaveChart({ title, caption = [] }: { title: string; caption?: readonly string[] }) {
  const plan = usePlanIfAny();
  const words = title.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const make = async (button: HTMLElement) =>
    (await import('./chart-picture')).pictureOf(button.closest('[data-chart]'), plan, caption);
  return (
    <SaveButton aria-label={`Save PNG: ${title}`} fileName={`${['tokenbill', ...words].join('-')}.png`} make={make}>
      Save PNG
    </SaveButton>
  );
}
