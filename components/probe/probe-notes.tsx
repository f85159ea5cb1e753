import type { ProbeResult } from '@/lib/probe/result';
import { endingSentence, warningSentences } from '@/lib/probe/wording';
import { Notice } from '../ui/notice';

/** Why a probe ended, and what to doubt in it. */
export function ProbeNotes({ result }: { result: ProbeResult }) {
  const ending = endingSentence(result);
  const warnings = warningSentences(result);
  return (
    <>
      {ending && <Notice tone={result.ending?.reason === 'fault' ? 'error' : 'info'}>{ending}</Notice>}
      {warnings.length > 0 && <Notice tone="warning">{warnings.join('\n')}</Notice>}
    </>
  );
}
