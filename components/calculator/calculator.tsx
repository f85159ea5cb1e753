'use client';

import { Inputs } from '../inputs/inputs';
import { LiveInSight } from '../pace';
import { LinkNotice } from '../share/link-notice';
import { Comparison } from '../share/pinned-bills';
import { ShareBar } from '../share/share-bar';
import type { TabId } from '../tabs/tab-list';
import { Tabs } from '../tabs/tabs';
import { useTab } from '../tabs/use-tab';
import { Jump } from '../ui/jump-link';
import { WorkingProvider } from '../working/working-provider';
import { AnswerBar } from './answer-bar';
import { keepFocusInSection } from './keep-focus';
import { Presets } from './presets';
import { Results, StaleNotice } from './stale';
import { VerdictCard } from './verdict-card';
import { WaysCard } from './ways-card';

interface Props {
  firstTab: TabId;
  modelsWithRuns: readonly string[];
}

export function Calculator({ firstTab, modelsWithRuns }: Props) {
  const { tab, open, jumpTo } = useTab(firstTab);
  return (
    <Jump value={jumpTo}>
      <WorkingProvider>
        <h1 className="sr-only">LLM serving cost and engine calculator</h1>
        <StaleNotice />
        <div
          ref={keepFocusInSection}
          data-between-bars
          className="grid grid-cols-1 items-start gap-x-5 gap-y-3 lg:grid-cols-[19rem_minmax(0,1fr)] lg:grid-rows-[auto_auto_1fr] print:block"
        >
          <div className="flex flex-wrap items-center gap-2 max-lg:order-1 lg:col-span-2 print:hidden">
            <Presets />
            <ShareBar />
          </div>
          <LiveInSight className="lg:col-start-2">
            <Results>
              <LinkNotice />
              <VerdictCard />
              <Comparison />
              <WaysCard />
            </Results>
          </LiveInSight>
          <div className="max-lg:order-2 lg:sticky lg:top-3 lg:col-start-1 lg:row-span-2 lg:row-start-2 lg:max-h-[calc(100vh-1.5rem)] lg:overflow-y-auto print:hidden">
            <Inputs modelsWithRuns={modelsWithRuns} />
          </div>
          <div className="isolate contain-layout max-lg:order-3 lg:col-start-2">
            <Tabs tab={tab} onOpen={open} />
          </div>
        </div>
        <AnswerBar />
      </WorkingProvider>
    </Jump>
  );
}
