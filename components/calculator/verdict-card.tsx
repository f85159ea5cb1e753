import { precisionName } from '@/lib/catalog/precision';
import { chosenWayOf } from '@/lib/cost/ownership';
import type { Option } from '@/lib/options/pricing';
import { describeEngines, headlineOf, whyNoVerdict } from '@/lib/wording/headline';
import { describeCost, describeLayout, describeToBudget, describeTotal, techniquesOf } from '@/lib/wording/option';
import { periodOf } from '@/lib/wording/period';
import { settled, useIsCatchingUp } from '../pace';
import { CheckPlanButton } from '../probe/check-plan-button';
import { ProbeStanding } from '../probe/probe-standing';
import { useMoney, usePlan } from '../store';
import { TrafficAnswer } from '../traffic/traffic-answer';
import { Badge, ConfidenceBadge } from '../ui/badge';
import { colourOf } from '../ui/engine-name';
import { Term } from '../ui/term';
import { Warnings } from '../ui/warnings';
import { Figure } from '../working/figure';
import { FinePrint, LeadingFinding } from './fine-print';

const SettledTrafficAnswer = settled(TrafficAnswer);
const SettledLeadingFinding = settled(LeadingFinding);
const SettledFinePrint = settled(FinePrint);

function Bill({ option }: { option: Option }) {
  const money = useMoney();
  const way = chosenWayOf(usePlan().scenario);
  return (
    <div className="flex flex-wrap items-baseline gap-x-8 gap-y-1 text-muted">
      <p>
        <span data-figure="total" className="text-3xl font-semibold sm:text-4xl tracking-tight wrap-anywhere text-ink">
          <Figure option={option} step="total">
            {describeTotal(option, money)}
          </Figure>
        </span>{' '}
        {periodOf(option)}, {way}
      </p>
      {option.billRange?.high && (
        <p data-figure="budget">
          <span className="text-xl font-semibold tracking-tight wrap-anywhere text-ink">
            {describeToBudget(option, money)}
          </span>{' '}
          <Term id="toBudget">to budget</Term>
        </p>
      )}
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
      <span className="text-muted">Engine:</span> <ConfidenceBadge verdict={plan.verdict} />.{' '}
      {describeEngines(option, plan)}
    </p>
  );
}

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
      data-catching-up={useIsCatchingUp()}
      className="card space-y-2.5 border-l-4 p-4 sm:px-5"
      style={option ? { borderLeftColor: colourOf(option.server.engine) } : undefined}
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
      {option && techniquesOf(option.server).length > 0 && (
        <p className="text-xs sm:-mt-2 text-muted">{describeLayout(option)}</p>
      )}
      {option && <Bill option={option} />}
      <ProbeStanding />
      <SettledTrafficAnswer />
      {option ? <SettledLeadingFinding /> : <p className="leading-relaxed">{whyNoVerdict(plan).join(' ')}</p>}
      <Warnings option={option} />
      {option && <HowSure option={option} />}
      <SettledFinePrint />
    </section>
  );
}
