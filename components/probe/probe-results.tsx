import { memo } from 'react';
import { formatDate } from '@/lib/base/format';
import { curveToApply } from '@/lib/probe/check/finding';
import { curveOfResult } from '@/lib/probe/to-curve';
import { describeReplica } from '@/lib/probe/wording';
import { describeShape } from '@/lib/wording/option';
import { SaveButton } from '../share/save-button';
import { Button } from '../ui/button';
import { Fold } from '../ui/fold';
import { Notice } from '../ui/notice';
import { CheckResult } from './check-result';
import { discardResult, type KeptResult, keepResult, useKeptResults } from './kept-results';
import { useRunningProbe } from './running-probe';
import { SweepResult } from './sweep-result';

function titleOf(kept: KeptResult): string {
  const { model, asked, date } = kept.result;
  const subject = kept.kind === 'sweep' ? `Sweep of ${describeReplica(kept.deployment)}` : `Check of ${model}`;
  return `${subject} · ${describeShape(asked)} · ${formatDate(date)}`;
}

/** As the command writes it, so that `import` reads it. */
async function fileOf(kept: KeptResult): Promise<Blob> {
  const curve =
    kept.kind === 'sweep' ? curveOfResult(kept.result, kept.deployment) : curveToApply(kept.result, kept.finding);
  return new Blob([JSON.stringify({ ...kept.result, curve }, null, 2)], { type: 'application/json' });
}

/** Memoised, so that a new level does not redraw the charts of earlier probes. */
const Result = memo(function Result({ kept }: { kept: KeptResult }) {
  const isRunning = useRunningProbe(({ progress, resultId }) => progress !== null && resultId === kept.id);
  return (
    <>
      {kept.kind === 'sweep' ? (
        <SweepResult {...kept} isRunning={isRunning} onCorrect={(deployment) => keepResult({ ...kept, deployment })} />
      ) : (
        <CheckResult {...kept} isRunning={isRunning} />
      )}
      {!isRunning && !kept.result.ending && (
        <Notice>This probe did not run to its end. What it finished is kept.</Notice>
      )}
      {!isRunning && (
        <div className="flex gap-1">
          <SaveButton fileName={`tokenbill-probe-${kept.result.date}.json`} make={() => fileOf(kept)}>
            Save as a file
          </SaveButton>
          <Button look="quiet" onClick={() => discardResult(kept.id)}>
            Discard
          </Button>
        </div>
      )}
    </>
  );
});

/** The newest result of one kind, and the earlier ones folded away. */
export function ProbeResults({ kind }: { kind: KeptResult['kind'] }) {
  const [newest, ...earlier] = useKeptResults(({ results }) => results).filter((kept) => kept.kind === kind);
  if (!newest) return null;
  return (
    <>
      <div key={newest.id} className="space-y-3 border-t border-line pt-3">
        <h3 className="text-xs font-medium wrap-anywhere">{titleOf(newest)}</h3>
        <Result kept={newest} />
      </div>
      {earlier.map((kept) => (
        <Fold key={kept.id} title={`Earlier: ${titleOf(kept)}`} className="border-t border-line">
          <Result kept={kept} />
        </Fold>
      ))}
    </>
  );
}
