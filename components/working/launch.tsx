import { formatNumber } from '@/lib/base/format';
import type { SizedOption } from '@/lib/options/pricing';
import { launchCommand } from '@/lib/wording/launch-command';
import { usePlan } from '../store';
import { CopyBox } from '../ui/copy-box';

/** The scenario holds mean lengths, and real requests run longer. */
const CONTEXT_OVER_MEAN = 2;

export function Launch({ option: { setup, point, curve } }: { option: SizedOption }) {
  const { workload, scenario } = usePlan();
  const maxContextTokens =
    2 ** Math.ceil(Math.log2((workload.inputTokens + workload.outputTokens) * CONTEXT_OVER_MEAN));
  const { command, docsUrl, notes } = launchCommand(
    { ...setup, kvPrecision: setup.kvPrecision ?? curve.basis?.kvPrecision ?? null },
    {
      maxContextTokens,
      maxConcurrentRequests: point.concurrency,
      checkpoint: scenario.fineTune ? 'YOUR_CHECKPOINT' : undefined,
    },
  );
  const context = `The context limit allows for requests ${formatNumber(CONTEXT_OVER_MEAN)} times your mean or more: set it to your longest.`;
  return (
    <div className="space-y-1.5 text-xs">
      <h3 className="font-semibold">Start one replica</h3>
      {command && <CopyBox label="the launch command" text={command} />}
      <p className="text-muted">
        {[...notes, command && context].filter(Boolean).join(' ')}{' '}
        {docsUrl && (
          <a className="link" href={docsUrl}>
            {setup.engine.name} documentation
          </a>
        )}
      </p>
    </div>
  );
}
