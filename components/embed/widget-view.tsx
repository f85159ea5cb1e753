'use client';

import type { ReactNode } from 'react';
import type { Widget } from '@/lib/link/embed/widgets';
import { describeShape } from '@/lib/wording/option';
import { describeModel } from '@/lib/wording/summary';
import { StaleNotice } from '../calculator/stale';
import { Credits } from '../share/credits';
import { LinkNotice } from '../share/link-notice';
import { usePlan } from '../store';
import { OpenLink } from './open-link';

interface Props {
  widget: Widget;
  /** The link that the widget was set up with. */
  token: string | null;
  children: ReactNode;
}

export function WidgetView({ widget, token, children }: Props) {
  const plan = usePlan();
  return (
    <>
      <StaleNotice />
      <header className="flex flex-wrap items-baseline justify-between gap-x-4">
        <h1 className="font-semibold">{widget.title}</h1>
        <p className="text-xs wrap-anywhere text-muted">
          {describeModel(plan)} · {describeShape(plan.workload)}
        </p>
      </header>
      <LinkNotice />
      {children}
      <footer className="flex flex-wrap items-baseline gap-x-4 gap-y-2 border-t border-line pt-3 sm:flex-nowrap">
        <Credits isEveryEngineShown={widget.id === 'compare'} />
        <OpenLink token={token} />
      </footer>
    </>
  );
}
