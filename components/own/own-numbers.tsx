import { type ComponentType, useState } from 'react';
import { onDemand } from '../ui/on-demand';
import { Section } from '../ui/section';
import { Toggles } from '../ui/toggles';
import { OwnCurveList } from './own-curve-list';

const PANELS: { id: string; name: string; Panel: ComponentType<{ dropped: readonly File[] }> }[] = [
  {
    id: 'probe',
    name: 'Probe an endpoint',
    Panel: onDemand(() => import('../probe/probe-panel').then((module) => module.ProbePanel)),
  },
  {
    id: 'import',
    name: 'Import files',
    Panel: onDemand(() => import('../import/import-panel').then((module) => module.ImportPanel)),
  },
  {
    id: 'type',
    name: 'Type a curve',
    Panel: onDemand(() => import('./curve-form').then((module) => module.CurveForm)),
  },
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
      <OwnCurveList />
      <Toggles label="Ways to bring your own numbers" value={active} choices={PANELS} onChange={open} />
      {PANELS.filter(({ id }) => opened.includes(id)).map(({ id, Panel }) => (
        <div key={id} hidden={id !== active} className="space-y-3 print:hidden">
          <Panel dropped={dropped} />
        </div>
      ))}
    </Section>
  );
}
