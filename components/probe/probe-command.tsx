import { settingsOfScenario } from '@/lib/probe/from-scenario';
import { CUSTOM_MODEL } from '@/lib/scenario/defaults';
import { usePlan } from '../store';
import { CopyBox } from '../ui/copy-box';

/** The same probe from a terminal, for the scenario on the page. */
export function ProbeCommand() {
  const { scenario } = usePlan();
  const { inputTokens, outputTokens, sharedPrefixShare } = settingsOfScenario(scenario);
  const words = [
    'tokenbill probe --url YOUR_URL --gpu YOUR_GPU --gpus 1',
    `--input-tokens ${inputTokens} --output-tokens ${outputTokens}`,
    sharedPrefixShare > 0 && `--shared-prefix ${sharedPrefixShare}`,
    scenario.model !== CUSTOM_MODEL && `--priced-as ${scenario.model}`,
    `--precision ${scenario.precision} --json > probe.json`,
  ];
  return (
    <>
      <CopyBox label="the probe command" text={words.filter(Boolean).join(' ')} />
      <p className="text-xs text-muted">
        Put any key in TOKENBILL_API_KEY. Then open the link that it prints, or bring probe.json to Import files.
      </p>
    </>
  );
}
