import { linkTo } from '@/lib/link/link';
import { useInputs } from '../store';
import { CopyBox } from '../ui/copy-box';

/** The same probe from a terminal, for the scenario on the page. */
export function ProbeCommand() {
  const link = location.origin + linkTo(useInputs());
  return (
    <>
      <CopyBox
        label="the probe command"
        text={`tokenbill probe --url YOUR_URL --gpu YOUR_GPU --gpus 1 --scenario "${link}"`}
      />
      <p className="text-xs text-muted">
        Put any key in TOKENBILL_API_KEY. The command prints a link that opens this scenario with your result in it.
      </p>
    </>
  );
}
