import { useEffect, useState, useSyncExternalStore } from 'react';
import type { ProbeMode } from '@/lib/probe/service';
import { usePlan } from '../store';
import { Dialog } from '../ui/dialog';
import { Fold } from '../ui/fold';
import { Notice } from '../ui/notice';
import { Toggles } from '../ui/toggles';
import { getProbeMode } from './actions';
import { CheckForm } from './check-form';
import { useDraft } from './draft';
import type { Subject } from './kept-results';
import { ProbeCommand } from './probe-command';
import { ProbeResults } from './probe-results';
import { onSecretChange, probeSecret } from './secret';
import { SweepForm } from './sweep-form';

const URL_HINTS = {
  local: 'OpenAI-compatible, such as http://localhost:8000/v1',
  listed: 'OpenAI-compatible, on a host that this site’s operator has listed.',
};

const WHY_OFF = {
  public: 'This is a public site, so it runs no probes.',
  'no-secret':
    'To probe from this page, open the address that Tokenbill printed when it last started, or add its ending (#probe-secret=…) to this page’s address.',
  // Next refuses an action whose Origin differs from its Host, and does not tell the page why.
  refused:
    'The server did not accept this page’s request, so probes are off. If it is running, a proxy is probably rewriting the Host header: have it keep Host, or send X-Forwarded-Host.',
};

const KINDS = [
  { id: 'sweep', name: 'Measure a curve' },
  { id: 'check', name: 'Check the plan' },
] as const;

function Form({ kind, urlHint }: Pick<Subject, 'kind'> & { urlHint: string }) {
  const { option } = usePlan().verdict;
  if (kind === 'sweep') return <SweepForm urlHint={urlHint} />;
  if (!option) return <Notice>No set-up meets your target, so there is no plan to check.</Notice>;
  if (option.bill.isBatch) return <Notice>A batch has no latency target to check. Measure a curve instead.</Notice>;
  return <CheckForm option={option} urlHint={urlHint} />;
}

function Probe({ kind }: Pick<Subject, 'kind'>) {
  const [mode, setMode] = useState<ProbeMode | 'refused' | null>(null);
  const secret = useSyncExternalStore(onSecretChange, probeSecret, () => null);
  useEffect(() => {
    getProbeMode(secret).then(setMode, () => setMode('refused'));
  }, [secret]);

  if (mode === null) return <p className="text-xs text-muted">Asking the server…</p>;
  if (mode !== 'local' && mode !== 'listed') {
    return (
      <>
        <Notice>{WHY_OFF[mode]} You can also run this command from a machine near your endpoint:</Notice>
        <ProbeCommand kind={kind} />
        <ProbeResults kind={kind} />
      </>
    );
  }
  return (
    <>
      <Form kind={kind} urlHint={URL_HINTS[mode]} />
      <ProbeResults kind={kind} />
      <Fold title="From a terminal instead">
        <ProbeCommand kind={kind} />
      </Fold>
    </>
  );
}

export function ProbePanel() {
  const kind = useDraft((draft) => draft.kind);
  return (
    <>
      <Toggles label="Kind of probe" value={kind} choices={KINDS} onChange={(kind) => useDraft.setState({ kind })} />
      <Probe kind={kind} />
    </>
  );
}

export function CheckPlanDialog({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="Check this plan" onClose={onClose}>
      <Probe kind="check" />
    </Dialog>
  );
}
