import { toDigits } from '@/lib/base/statistics';

interface Props {
  label: string;
  value: number;
  /** What a screen reader says for the value. */
  valueText: string;
  min: number;
  max: number;
  onChange(value: number): void;
}

const STEPS_PER_DECADE = 50;

const stepOf = (value: number): number => Math.round(Math.log10(value) * STEPS_PER_DECADE);

/** Two digits where that still moves the slider, and three where it would not. */
function valueAt(step: number): number {
  const exact = 10 ** (step / STEPS_PER_DECADE);
  const short = toDigits(exact, 2);
  return stepOf(short) === step ? short : toDigits(exact, 3);
}

/** For a quantity that spans orders of magnitude. */
export function LogSlider({ label, value, valueText, min, max, onChange }: Props) {
  return (
    <input
      type="range"
      className="block h-6 w-full print:hidden"
      aria-label={label}
      aria-valuetext={valueText}
      min={stepOf(min)}
      max={stepOf(max)}
      value={stepOf(Math.max(min, value))}
      onChange={(event) => onChange(valueAt(event.target.valueAsNumber))}
    />
  );
}
