import dynamic from 'next/dynamic';
import { type Finding, findingsOf } from '@/lib/analysis/findings';
import { formatCount } from '@/lib/base/format';
import { precisionName } from '@/lib/catalog/precision';
import type { Option } from '@/lib/options/pricing';
import { summariseConfidence } from '@/lib/wording/confidence';
import { describeFinding } from '@/lib/wording/findings';
import { describeCost, describeTotal } from '@/lib/wording/option';
import { periodOf } from '@/lib/wording/period';
import { headlineOf, reasonsOf } from '@/lib/wording/verdict';
import { CheckPlanButton } from '../probe/check-plan-button';
import { Settled, useMoney, usePlan } from '../store';
import { TrafficAnswer } from '../traffic/traffic-answer';
import { Badge } from '../ui/badge';
import { colourOf } from '../ui/engine-name';
import { Fold } from '../ui/fold';
import { Notice } from '../ui/notice';
import { Warnings } from '../ui/warnings';
import { Figure } from '../working/figure';
import { FindingText, Savings } from './offers';

const Caveats = dynamic(() => import('./caveats').then((module) => module.Caveats), { ssr: false });

function Bill({ option }: { option: Option }) {
  const money = useMoney();
  const isOwned = usePlan().scenario.ownership.isChosen;
  return (
    <div className="flex flex-wrap items-baseline gap-x-8 gap-y-1 text-muted">
      <p>
        <span data-figure="total" className="text-3xl font-semibold sm:text-4xl tracking-tight wrap-anywhere text-ink">
          <Figure option={option} step="total">
            {describeTotal(option, money)}
          </Figure>
        </span>{' '}
        {periodOf(option)}, {isOwned ? 'owned' : 'rented'}
      </p>
      <p>
        <span data-figure="your-traffic" className="text-xl font-semibold tracking-tight wrap-anywhere text-ink">
          <Figure option={option} step="your-traffic">
            {describeCost(option, option.atYourTraffic.allOnOutput, money)}
          </Figure>
        </span>{' '}
        per 1M output tokens
      </p>
    </div>
  );
}

function HowSure({ option }: { option: Option }) {
  const plan = usePlan();
  return (
    <p data-confidence className="text-xs leading-relaxed">
      <span className="text-muted">Bill:</span> <Badge term={option.evidence} />.{' '}
      <span className="text-muted">Engine:</span>{' '}
      <Badge term={plan.verdict.doubt === 'pair-disagrees' ? 'disputed' : plan.verdict.confidence} />;{' '}
      {summariseConfidence(option, plan)}
    </p>
  );
}

/** These say that the bill is not for what the user asked, so they are never folded away. */
const isUrgent = ({ kind }: Finding): boolean => kind === 'precision-lowered' || kind === 'own-curve-unused';

function FinePrint() {
  const plan = usePlan();
  const { option } = plan.verdict;
  const findings = findingsOf(plan);
  const folded = findings.filter((finding) => !isUrgent(finding));
  const searched = `${formatCount(plan.options.length, 'set-up')} priced`;
  return (
    <>
      {findings.filter(isUrgent).map((finding) => (
        <Notice key={describeFinding(finding, plan)} tone="warning">
          <FindingText finding={finding} />
        </Notice>
      ))}
      <Savings />
      {option && (
        <Fold
          title={folded.length > 0 ? `Evidence and ${formatCount(folded.length, 'caveat')}` : 'Evidence'}
          summary={searched}
          className="-mb-3 border-t border-line"
        >
          <Caveats option={option} findings={folded} />
        </Fold>
      )}
    </>
  );
}

/** Savings and caveats take further plans and searches, so they wait until the inputs pause. */
const FINE_PRINT = (
  <Settled>
    <FinePrint />
  </Settled>
);

const TRAFFIC_ANSWER = (
  <Settled>
    <TrafficAnswer />
  </Settled>
);

export function VerdictCard() {
  const plan = usePlan();
  const { option } = plan.verdict;
  const { model, scenario } = plan;
  const native = model.nativePrecision;
  const precision =
    precisionName(scenario.precision) +
    (native && native !== scenario.precision ? ` (released in ${precisionName(native)})` : '');
  return (
    <section
      id="verdict"
      aria-label="Verdict"
      className="card space-y-2.5 border-l-4 p-4 sm:px-5"
      style={option ? { borderLeftColor: colourOf(option.setup.engine) } : undefined}
    >
      <div className="flex flex-wrap items-baseline gap-x-3 gap-y-1">
        <h2 aria-live="polite" className="text-xl font-semibold tracking-tight">
          {headlineOf(plan)}
        </h2>
        <p className="mr-auto text-xs wrap-anywhere text-muted">
          {scenario.fineTune && `${scenario.fineTune.name}, `}
          {model.name}, {precision}
        </p>
        {option && !option.bill.isBatch && <CheckPlanButton />}
      </div>
      {option && <Bill option={option} />}
      {TRAFFIC_ANSWER}
      <p className="leading-relaxed">{reasonsOf(plan).join(' ')}</p>
      <Warnings option={option} />
      {option && <HowSure option={option} />}
      {FINE_PRINT}
    </section>
  );
}
