import dynamic from 'next/dynamic';
import { type KeyboardEvent, type ReactNode, useContext, useState } from 'react';
import { usePageDrop } from '../import/use-page-drop';
import { Settled } from '../store';
import { useJump } from '../ui/jump-link';
import { TABS, type TabId } from './tab-list';
import { OpenTab } from './use-tab';

const Engines = dynamic(() => import('./engines').then((module) => module.Engines), { ssr: false });
const Hardware = dynamic(() => import('./hardware').then((module) => module.Hardware), { ssr: false });
const WaysToPay = dynamic(() => import('./ways-to-pay').then((module) => module.WaysToPay), { ssr: false });
const Models = dynamic(() => import('./models').then((module) => module.Models), { ssr: false });
const Measure = dynamic(() => import('../own/own-numbers').then((module) => module.OwnNumbers), { ssr: false });
const Deploy = dynamic(() => import('./deploy').then((module) => module.Deploy), { ssr: false });

const Memo = dynamic(() => import('../share/memo').then((module) => module.Memo), { ssr: false });

function TabBar() {
  const { tab, open } = useContext(OpenTab);
  function moveByKey({ key }: KeyboardEvent) {
    const index = TABS.findIndex(({ id }) => id === tab);
    const next = { ArrowLeft: index - 1, ArrowRight: (index + 1) % TABS.length, Home: 0, End: -1 }[key];
    const target = next === undefined ? undefined : TABS.at(next);
    if (!target) return false;
    open(target.id);
    document.getElementById(`${target.id}-tab`)?.focus();
    return true;
  }
  return (
    <div
      role="tablist"
      aria-label="Details"
      className="sticky top-0 z-10 flex justify-between overflow-x-auto border-b border-line bg-page sm:justify-start sm:gap-4 print:hidden"
      onKeyDown={(event) => moveByKey(event) && event.preventDefault()}
    >
      {TABS.map(({ id, name }) => (
        <button
          key={id}
          id={`${id}-tab`}
          type="button"
          role="tab"
          aria-selected={id === tab}
          aria-controls={`${id}-panel`}
          tabIndex={id === tab ? 0 : -1}
          className="h-11 shrink-0 border-b-2 border-transparent px-0.5 text-[11px] font-medium min-[26rem]:text-xs text-muted -outline-offset-2 hover:text-ink aria-selected:border-ink aria-selected:text-ink sm:px-2 sm:text-sm"
          onClick={() => open(id)}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

export function Tabs() {
  const { tab } = useContext(OpenTab);
  const jumpTo = useJump();
  const [dropped, setDropped] = useState<File[]>([]);
  usePageDrop((files) => {
    setDropped(files);
    jumpTo('own');
  });
  const [hasMeasured, setHasMeasured] = useState(false);
  if (tab === 'measure' && !hasMeasured) setHasMeasured(true);
  const panels: Record<TabId, ReactNode> = {
    engines: tab === 'engines' && <Engines />,
    hardware: tab === 'hardware' && <Hardware />,
    pay: tab === 'pay' && <WaysToPay />,
    models: tab === 'models' && <Models />,
    // It stays, so that a running probe or a half-filled form outlives a look at another tab.
    measure: hasMeasured && <Measure dropped={dropped} />,
    deploy: tab === 'deploy' && <Deploy />,
  };
  return (
    <>
      <TabBar />
      <Settled>
        {TABS.map(({ id }) => (
          <div
            key={id}
            id={`${id}-panel`}
            role="tabpanel"
            aria-labelledby={`${id}-tab`}
            hidden={id !== tab}
            className="min-h-[85vh] pt-3"
          >
            {panels[id]}
          </div>
        ))}
        <Memo />
      </Settled>
    </>
  );
}
