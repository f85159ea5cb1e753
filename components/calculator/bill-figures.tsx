import { formatPercent } from '@/lib/base/format';
import type { Option } from '@/lib/options/pricing';
import { describeBillRange, describeCost, describeEvidence } from '@/lib/wording/option';
import { useMoney } from '../store';
import { Term } from '../ui/term';
import { Figure } from '../working/figure';

/** The bill of one option: per month, a million tokens both ways, and a request. */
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
          per 1M output <Term id="yourTraffic">at your traffic</Term>
        </>
      ),
    },
    {
      step: 'full-load',
      usd: option.atFullLoad.allOnOutput,
      label: (
        <>
          per 1M output <Term id="fullLoad">at full load</Term>
        </>
      ),
    },
    { step: 'request', usd: option.usdPerRequest, label: 'per request' },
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
              {describeCost(option, usd, money)}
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
