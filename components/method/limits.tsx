import { formatNumber } from '@/lib/base/format';
import { MODELS } from '@/lib/catalog/catalog';
import { CALIBRATION } from '@/lib/performance/calibration';
import { PLANNING } from '@/lib/performance/capacity';
import { Section } from '../ui/section';

export function Limits() {
  const longestPrompts = Object.values(CALIBRATION.longestPromptTokens);
  return (
    <Section id="limits" title="Limits">
      <ul className="max-w-3xl list-disc space-y-1 pl-4 text-xs leading-relaxed">
        <li>
          {CALIBRATION.measuredModels.length} of the {MODELS.length} models were measured, mostly on tuned servers with
          random prompts at a fixed concurrency. An untuned server can be far slower than the range.
        </li>
        <li>
          The longest measured prompt is {formatNumber(Math.min(...longestPrompts))} to{' '}
          {formatNumber(Math.max(...longestPrompts))} tokens, by kind of attention. Past it, a figure carries a warning.
        </li>
        <li>
          The range is on throughput. TTFT misses {PLANNING.ttftSpread} times as far, and a plan allows for that. A
          percentile that was not measured is estimated.
        </li>
        <li>Where published runs disagree, we keep each as it is. A longer prompt can then look cheaper.</li>
        <li>Few runs have a shared prefix, so the scorecard says little about it.</li>
        <li>
          Split prefill is priced only from measured runs. Pipeline stages, context parallelism and replicas that span
          machines have few runs or none, so their ranges are wider by assumption. LoRA adapters are not modelled.
        </li>
      </ul>
    </Section>
  );
}
