'use client';

import type { Widget } from '@/lib/link/embed/widgets';
import type { Opening } from '@/lib/link/opening';
import { describeShape } from '@/lib/wording/option';
import { describeModel, describePayment, describeVolume } from '@/lib/wording/summary';
import { StaleNotice } from '../calculator/stale';
import { Live } from '../pace';
import { Credits } from '../share/credits';
import { LinkNotice } from '../share/link-notice';
import { LinkedScenario } from '../share/linked-scenario';
import { usePlan } from '../store';
import { CompareWidget } from './compare-widget';
import { CompileTaxWidget } from './compile-tax-widget';
import { CostWidget } from './cost-widget';
import { DecisionWidget } from './decision-widget';
import { OpenLink } from './open-link';

const BODIES = { cost: CostWidget, 'compile-tax': CompileTaxWidget, compare: CompareWidget, decision: DecisionWidget };

interface Props {
  widget: Widget;
  /** The link that the widget was set up with. */
  token: string | null;
  opening: Opening;
  publicUrl: string | null;
}

function Subject() {
  const plan = usePlan();
  return (
    <p className="text-xs wrap-anywhere text-muted">
      {describeModel(plan)} · {describeShape(plan.workload)} · {describePayment(plan)}
      {plan.scenario.traffic.batch && ` · ${describeVolume(plan)}`}
    </p>
  );
}

export function WidgetView({ widget, token, opening, publicUrl }: Props) {
  const Body = BODIES[widget.id];
  return (
    <LinkedScenario opening={opening} publicUrl={publicUrl} isFramed>
      <Live>
        <StaleNotice />
        <header className="flex flex-wrap items-baseline justify-between gap-x-4">
          <h1 className="font-semibold">{widget.title}</h1>
          <Subject />
        </header>
        <LinkNotice />
        <Body />
        <footer className="flex flex-wrap items-baseline gap-x-4 gap-y-2 border-t border-line pt-3 sm:flex-nowrap">
          <Credits isEveryEngineShown={widget.id === 'compare'} />
          <OpenLink token={token} />
        </footer>
      </Live>
    </LinkedScenario>
  );
}
