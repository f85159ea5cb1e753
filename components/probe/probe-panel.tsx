import { useEffect, useState } from 'react';
import type { ProbeAccess } from '@/lib/probe/access';
import { Fold } from '../ui/fold';
import { Notice } from '../ui/notice';
import { getProbeMode } from './actions';
import { ProbeCommand } from './probe-command';
import { ProbeForm } from './probe-form';

const URL_HINTS = {
  local: 'OpenAI-compatible, such as http://localhost:8000/v1',
  listed: 'OpenAI-compatible, on a host that this site’s operator has listed.',
};

export function ProbePanel() {
  const [mode, setMode] = useState<ProbeAccess['mode'] | null>(null);
  useEffect(() => {
    getProbeMode().then(setMode, () => setMode('off'));
  }, []);

  if (mode === null) return <p className="text-xs text-muted">Asking the server…</p>;
  if (mode === 'off') {
    return (
      <>
        <Notice>This server runs no probes. Run one from a machine near your endpoint:</Notice>
        <ProbeCommand />
      </>
    );
  }
  return (
    <>
      <ProbeForm urlHint={URL_HINTS[mode]} />
      <Fold title="From a terminal instead">
        <ProbeCommand />
      </Fold>
    </>
  );
}
