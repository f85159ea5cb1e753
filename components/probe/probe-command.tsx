import { linkTo } from '@/lib/link/link';
import { useInputs } from '../store';
import { CopyBox } from '../ui/copy-box';

const COMMANDS = {
  sweep: { flags: '--gpu YOUR_GPU --gpus 1', prints: 'a link that opens this scenario with your result in it' },
  check: { flags: '--rate', prints: 'whether the target holds and, if not, the fleet that you need' },
};

/** The same probe from a terminal, for the scenario on the page. */
export function ProbeCommand({ kind }: { kind: keyof typeof COMMANDS }) {
  const { flags, prints } = COMMANDS[kind];
  const link = location.origin + linkTo(useInputs());
  return (
    <>
      <CopyBox label="the probe command" text={`tokenbill probe --url YOUR_URL ${flags} --scenario "${link}"`} />
      <p className="text-xs text-muted">Put any key in TOKENBILL_API_KEY. The command prints {prints}.</p>
    </>
  );
}
