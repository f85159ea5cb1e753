'use client';

import dynamic from 'next/dynamic';
import type { ComponentType } from 'react';
import type { Widget } from '@/lib/embed/widgets';
import { describeShape } from '@/lib/wording/option';
import { describeModel } from '@/lib/wording/summary';
import { StaleNotice } from '../calculator/stale';
import { Credits } from '../share/credits';
import { NewerDataNotice } from '../share/newer-data-notice';
import { usePlan } from '../store';
import { OpenLink } from './open-link';

// Each is rendered on the server, and only its own code is sent.
const BODIES: Record<Widget['id'], ComponentType> = {
  cost: dynamic(() => import('./cost-widget').then((module) => module.CostWidget)),
  'compile-tax': dynamic(() => import('./compile-tax-widget').then((module) => module.CompileTaxWidget)),
  compare: dynamic(() => import('./compare-widget').then((module) => module.CompareWidget)),
  decision: dynamic(() => import('./decision-widget').then((module) => module.DecisionWidget)),
};

export function WidgetView({ widget, token }: { widget: Widget; token: string | null }) {
  const plan = usePlan();
  const Body = BODIES[widget.id];
  return (
    <>
      <StaleNotice />
      <header className="flex flex-wrap items-baseline justify-between gap-x-4">
        <h1 className="font-semibold">{widget.title}</h1>
        <p className="text-xs wrap-anywhere text-muted">
          {describeModel(plan)} · {describeShape(plan.workload)}
        </p>
      </header>
      <NewerDataNotice />
      <Body />
      <footer className="flex flex-wrap items-baseline gap-x-4 gap-y-2 border-t border-line pt-3 sm:flex-nowrap">
        <Credits isEveryEngineShown={widget.id === 'compare'} />
        <OpenLink token={token} />
      </footer>
    </>
  );
}
