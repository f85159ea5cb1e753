import type { ReactNode } from 'react';
import { savingsOf } from '@/lib/analysis/savings';
import { formatPercent } from '@/lib/base/format';
import { precisionName } from '@/lib/catalog/precision';
import type { Option } from '@/lib/options/pricing';
import { describeBillRange, describeEvidence, describeLayout } from '@/lib/wording/option';
import { describeVerdict } from '@/lib/wording/verdict';
import { describeFlips } from '@/lib/wording/what-ifs';
import { useMoney, usePlan } from '../store';
import { Badge } from '../ui/badge';
import { colourOf } from '../ui/engine-name';
import { JumpLink } from '../ui/jump-link';
import { Notice } from '../ui/notice';
import { Term } from '../ui/term';
import { Warnings } from '../ui/warnings';
import { Figure } from '../working/figure';
import { Findings, Savings } from './offers';

/** The bill of one option: a month, a million tokens both ways, and a request. */
export function BillFigures({ option }: { option: Option }) {
  const money = useMoney();
  const figures = [
    {
      step: 'total',
      usd: option.bill.totalUsd,
      label: (
        <>
          per month, {formatPercent(option.utilisation)} <Term id="utilisation">in use</Term>
        </>
      ),
    },
    {
      step: 'your-traffic',
      usd: option.atYourTraffic.allOnOutput,
      label: (
        <>
          1M output <Term id="yourTraffic">at your traffic</Term>
        </>
      ),
    },
    {
      step: 'full-load',
      usd: option.atFullLoad.allOnOutput,
      label: (
        <>
          1M output <Term id="fullLoad">at full load</Term>
        </>
      ),
    },
    { step: 'request', usd: option.usdPerRequest, label: 'a request' },
  ] as const;
  return (
    <dl className="grid grid-cols-2 gap-x-4 gap-y-2 min-[36rem]:grid-cols-4">
      {figures.map(({ step, usd, label }, index) => (
        <div key={step} className="flex min-w-0 flex-col-reverse justify-end">
          <dt className="text-xs text-muted">{label}</dt>
          <dd
            data-figure={step}
            className={`text-2xl tracking-tight wrap-anywhere ${index < 2 ? 'font-semibold' : 'text-muted'}`}
          >
            <Figure option={option} step={step}>
              {option.billRange && <span className="font-normal text-muted">≈</span>}
              {money(usd)}
            </Figure>
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function Basis({ option }: { option: Option }) {
  const range = describeBillRange(option, useMoney());
  return (
    <>
      {describeEvidence(option)}
      {range && (
        <>
          {' '}
          <Term id="range">80% range</Term>: <strong className="font-semibold">{range}</strong>.
        </>
      )}
    </>
  );
}

/** Whether the bill is for rented or owned GPUs, which can differ severalfold. */
function PaidFor({ option }: { option: Option }) {
  const { isChosen, serverUsd } = usePlan().scenario.ownership;
  const price = serverUsd[option.setup.gpu.id] ? 'your' : 'an assumed';
  return (
    <>
      On{' '}
      <JumpLink to="hosting" className="link print:text-ink print:no-underline">
        {isChosen ? 'owned servers' : 'rented GPUs'}
      </JumpLink>
      {isChosen && `, at ${price} price`}.
    </>
  );
}

/** `action` is passed in because a widget imports this file, and must hold none of the probe. */
export function VerdictCard({ action }: { action: ReactNode }) {
  const plan = usePlan();
  const { option, confidence } = plan.verdict;
  const text = describeVerdict(plan);
  const flips = describeFlips(plan);
  const { model, scenario } = plan;
  const native = model.nativePrecision;
  const precision =
    precisionName(scenario.precision) +
    (native && native !== scenario.precision ? ` (released in ${precisionName(native)})` : '');
  return (
    <section
      id="verdict"
      aria-label="Verdict"
      className="card space-y-3 border-l-4 p-4"
      style={option ? { borderLeftColor: colourOf(option.setup.engine) } : undefined}
    >
      <div className="flex flex-wrap items-baseline justify-between gap-x-4">
        <h2 aria-live="polite" className="text-xl font-semibold tracking-tight">
          {text.headline}
        </h2>
        <p className="text-xs wrap-anywhere text-muted">
          {scenario.fineTune && `${scenario.fineTune.name} · `}
          {model.name} · {precision}
          {option && (
            <>
              {' '}
              · <Term id="replica">{describeLayout(option)}</Term>
            </>
          )}
        </p>
      </div>
      {option && <BillFigures option={option} />}
      <p className="leading-relaxed">{text.reasons.join(' ')}</p>
      {!option && <Findings />}
      {!option && <Savings />}
      <Warnings option={option} />
      {text.hostingNotice && (
        <Notice>
          {text.hostingNotice}{' '}
          <JumpLink to="hosting" className="link print:hidden">
            Compare
          </JumpLink>
        </Notice>
      )}
      {option && (
        <dl className="grid gap-x-3 gap-y-1 border-t border-line pt-3 text-xs leading-relaxed sm:grid-cols-[auto_1fr] [&_dt]:text-muted">
          <dt>How sure</dt>
          <dd>
            <Badge term={confidence} /> · {text.confidence} <Term id="likeForLike" label="like for like" />
            {confidence !== 'clear' && (
              <JumpLink to="own" className="link ml-1 whitespace-nowrap print:hidden">
                Measure your own
              </JumpLink>
            )}
          </dd>
          <dt>The bill</dt>
          <dd>
            <Basis option={option} /> <PaidFor option={option} />{' '}
            <span className="text-accent *:underline *:decoration-solid *:underline-offset-2 print:hidden">
              <Figure option={option} step="point">
                Show the working
              </Figure>
            </span>
          </dd>
          <dt>Flips to</dt>
          <dd>{flips.length > 0 ? `${flips.join('; ')}.` : 'No other engine at any volume or cadence tried.'}</dd>
          {text.caveats.length > 0 && (
            <>
              <dt>But</dt>
              <dd>
                <Findings />
              </dd>
            </>
          )}
          {savingsOf(plan).length > 0 && (
            <>
              <dt>Could save</dt>
              <dd className="-my-1">
                <Savings />
              </dd>
            </>
          )}
        </dl>
      )}
      {option && action}
    </section>
  );
}
