import { Content, List, Root, Trigger } from '@radix-ui/react-tabs';
import { type ReactNode, useState } from 'react';
import { usePageDrop } from '../import/use-page-drop';
import { useJump } from '../ui/jump-link';
import { onDemand } from '../ui/on-demand';
import { TABS, type TabId, tabNamed } from './tab-list';

const Engines = onDemand(() => import('./engines').then((module) => module.Engines));
const Hardware = onDemand(() => import('./hardware').then((module) => module.Hardware));
const WaysToPay = onDemand(() => import('./ways-to-pay').then((module) => module.WaysToPay));
const Models = onDemand(() => import('./models').then((module) => module.Models));
const Measure = onDemand(() => import('../own/own-numbers').then((module) => module.OwnNumbers));
const Deploy = onDemand(() => import('./deploy').then((module) => module.Deploy));

export function Tabs({ tab, onOpen }: { tab: TabId; onOpen(tab: TabId): void }) {
  const jumpTo = useJump();
  const [dropped, setDropped] = useState<File[]>([]);
  usePageDrop((files) => {
    setDropped(files);
    jumpTo('own');
  });
  // Once opened it stays, so that a running probe or a half-filled form outlives a look at another tab.
  const [keepsMeasure, setKeepsMeasure] = useState(false);
  if (tab === 'measure' && !keepsMeasure) setKeepsMeasure(true);
  const panels: Record<TabId, ReactNode> = {
    engines: <Engines />,
    hardware: <Hardware />,
    pay: <WaysToPay />,
    models: <Models />,
    measure: <Measure dropped={dropped} />,
    deploy: <Deploy />,
  };
  return (
    <Root value={tab} onValueChange={(id) => onOpen(tabNamed(id))}>
      <List
        aria-label="Details"
        className="sticky top-0 z-10 flex justify-between overflow-x-auto border-b border-line bg-page sm:justify-start sm:gap-4 print:hidden"
      >
        {TABS.map(({ id, name }) => (
          <Trigger
            key={id}
            value={id}
            className="h-11 shrink-0 border-b-2 border-transparent px-0.5 text-[11px] font-medium min-[26rem]:text-xs text-muted -outline-offset-2 hover:text-ink aria-selected:border-ink aria-selected:text-ink sm:px-2 sm:text-sm"
          >
            {name}
          </Trigger>
        ))}
      </List>
      {TABS.map(({ id }) => (
        <Content
          key={id}
          value={id}
          forceMount={(id === 'measure' && keepsMeasure) || undefined}
          hidden={id !== tab}
          tabIndex={-1}
          className="min-h-[85vh] pt-3"
        >
          {panels[id]}
        </Content>
      ))}
    </Root>
  );
}
