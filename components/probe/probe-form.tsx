import type { MouseEvent, ReactNode } from 'react';
import type { ProbeResult } from '@/lib/probe/result';
import type { ProbeSettingsInput } from '@/lib/probe/settings';
import { describeLoad, describeProgress } from '@/lib/probe/wording';
import { Button } from '../ui/button';
import { FieldScope } from '../ui/field-scope';
import { useFormScope } from '../ui/form-scope';
import { Notice } from '../ui/notice';
import { useDraft } from './draft';
import { EndpointForm } from './endpoint-form';
import type { Subject } from './kept-results';
import { ProbeNotes } from './probe-notes';
import { start, stop, useRunningProbe } from './running-probe';

interface Props {
  urlHint: string;
  startLabel: string;
  /** What will be sent, or what is still missing. */
  note: string;
  /** Null while the fields do not describe a probe. */
  probe: { load: Omit<ProbeSettingsInput, 'model'>; subjectOf(result: ProbeResult): Subject } | null;
  /** The fields that show once the endpoint is listed. */
  children: ReactNode;
}

/** What a sweep and a check share: the endpoint, the button and the progress. */
export function ProbeForm({ urlHint, startLabel, note, probe, children }: Props) {
  const { scope, isValid } = useFormScope();
  const { endpoint, served, model, conduct } = useDraft();
  const { progress, failed, error } = useRunningProbe();
  const canStart = probe && served && model.trim() && isValid && !progress;

  function toggle({ detail: clicks }: MouseEvent) {
    // The second click of a double click would undo the first.
    if (clicks > 1) return;
    if (progress) stop();
    else if (canStart) start(endpoint, { ...probe.load, ...conduct, model }, probe.subjectOf);
  }

  return (
    <FieldScope value={scope}>
      <fieldset disabled={progress !== null} className="min-w-0 space-y-3">
        <EndpointForm hint={urlHint} />
        {served && children}
      </fieldset>
      {served && (
        <div className="flex flex-wrap items-center gap-2">
          {/* One button, so that the keyboard's focus stays on it. */}
          <Button
            look={progress ? 'plain' : 'primary'}
            className="w-24"
            disabled={!progress && !canStart}
            onClick={toggle}
          >
            {progress ? 'Stop' : startLabel}
          </Button>
          <p className="min-w-48 flex-1 text-xs text-muted tabular-nums">
            {progress ? `${describeProgress(progress)}.` : `${note} It will slow anyone else who uses the endpoint.`}
          </p>
        </div>
      )}
      <p role="status" className="sr-only">
        {progress?.level && `Probing: ${describeLoad(progress.level)}`}
      </p>
      {error && <Notice tone="error">{error}</Notice>}
      {failed && <ProbeNotes result={failed} />}
    </FieldScope>
  );
}
