'use client';

import dynamic from 'next/dynamic';
import { Inputs } from '../inputs/inputs';
import { CheckPlanButton } from '../probe/check-plan-button';
import { Comparison } from '../share/comparison';
import { LinkNotice } from '../share/link-notice';
import { ShareBar } from '../share/share-bar';
import { Settled } from '../store';
import { Later } from '../ui/later';
import { WorkingProvider } from '../working/working-provider';
import { AnswerBar } from './answer-bar';
import { CompileTaxSection } from './compile-tax-section';
import { EngineCards } from './engine-cards';
import { LiveResults } from './live-results';
import { OptionsTable } from './options-table';
import { Presets } from './presets';
import { SectionLinks } from './section-links';
import { Results, StaleNotice } from './stale';
import { VerdictCard } from './verdict-card';

const Details = dynamic(() => import('./details').then((module) => module.Details), { ssr: false });
const Memo = dynamic(() => import('../share/memo').then((module) => module.Memo), { ssr: false });

export function Calculator() {
  return (
    <WorkingProvider>
      <h1 className="sr-only">LLM serving cost and engine calculator</h1>
      <StaleNotice />
      <div className="mb-2 flex flex-wrap items-center gap-x-3 gap-y-1 print:hidden">
        <Presets />
        <ShareBar />
      </div>
      <div
        data-between-bars
        className="grid grid-cols-1 items-start gap-3 lg:grid-cols-[19rem_minmax(0,1fr)] lg:grid-rows-[auto_1fr] print:block"
      >
        <LiveResults className="lg:col-start-2">
          <LinkNotice />
          <VerdictCard action={<CheckPlanButton />} />
          <Comparison />
        </LiveResults>
        <div className="lg:sticky lg:top-3 lg:col-start-1 lg:row-span-2 lg:row-start-1 lg:max-h-[calc(100vh-1.5rem)] lg:overflow-y-auto print:hidden">
          <Inputs />
        </div>
        <div className="space-y-3 lg:col-start-2 print:mt-3">
          <SectionLinks />
          <LiveResults>
            <EngineCards />
            <CompileTaxSection />
          </LiveResults>
          <Settled>
            <Results className="print:hidden">
              <OptionsTable />
            </Results>
            <Later className="min-h-screen space-y-3 print:hidden">
              <Details />
            </Later>
            <Memo />
          </Settled>
        </div>
      </div>
      <AnswerBar />
    </WorkingProvider>
  );
}
