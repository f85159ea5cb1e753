import { useState } from 'react';
import type { OwnCurve } from '@/lib/scenario/own-curve';
import { onDemand } from '../ui/on-demand';
import { Section } from '../ui/section';
import { Toggles } from '../ui/toggles';
import { OwnCurveList } from './own-curve-list';

const ProbePanel = onDemand(() => import('../probe/probe-panel').then((module) => module.ProbePanel));
const ImportPanel = onDemand(() => import('../import/import-panel').then((module) => module.ImportPanel));
const CurveForm = onDemand(() => import('./curve-form').then((module) => module.CurveForm));

const PANELS = [
  { id: 'probe', name: 'Probe an endpoint' },
  { id: 'import', name: 'Import files' },
  { id: 'type', name: 'Type a curve' },
];

/** `dropped` holds the files that were last dropped anywhere on the page. */
export function OwnNumbers({ dropped }: { dropped: readonly File[] }) {
  const [active, setActive] = useState<string | null>(null);
  // A panel stays mounted once opened, so that a running probe or a half-filled form outlives a change of tab.
  const [opened, setOpened] = useState<string[]>([]);
  function open(id: string) {
    setActive(id === active ? null : id);
    setOpened([...opened, id]);
  }
  const [edited, setEdited] = useState<OwnCurve>();
  function edit(curve: OwnCurve) {
    setEdited(curve);
    if (active !== 'type') open('type');
  }
  const [seen, setSeen] = useState<readonly File[] | null>(null);
  if (dropped.length > 0 && dropped !== seen) {
    setSeen(dropped);
    if (active !== 'import') open('import');
  }
  return (
    <Section id="own" title="Your own numbers">
      <p className="text-xs text-muted">
        A curve is throughput at several loads, and a probe measures one on your server. One curve sizes that engine's
        fleet. Two engines on the same hardware give a like-for-like verdict.
      </p>
      <OwnCurveList onEdit={edit} />
      <Toggles label="Ways to bring your own numbers" value={active} choices={PANELS} onChange={open} />
      {PANELS.filter(({ id }) => opened.includes(id)).map(({ id }) => (
        <div key={id} hidden={id !== active} className="space-y-3 print:hidden">
          {id === 'probe' && <ProbePanel />}
          {id === 'import' && <ImportPanel dropped={dropped} />}
          {id === 'type' && (
            <CurveForm key={JSON.stringify(edited)} edited={edited} onDone={() => setEdited(undefined)} />
          )}
        </div>
      ))}
    </Section>
  );
}
