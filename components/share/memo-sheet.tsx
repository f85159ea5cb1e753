import type { ReactNode } from 'react';
import { compileTaxOf } from '@/lib/analysis/compile-tax';
import { formatDate } from '@/lib/base/format';
import { BENCHMARKS_DATE } from '@/lib/link/benchmarks-date';
import { linkTo } from '@/lib/link/link';
import { assumptionsOf } from '@/lib/wording/assumptions';
import { describeCompileTax } from '@/lib/wording/compile-tax';
import { describeExisting } from '@/lib/wording/existing-gpus';
import { describeForecast } from '@/lib/wording/forecast';
import { describeLeftOut } from '@/lib/wording/hosting';
import { describeModelName, describeWorkload } from '@/lib/wording/summary';
import { describeTrafficAnswer } from '@/lib/wording/traffic';
import { describeVerdict } from '@/lib/wording/verdict';
import { ForecastTotals } from '../hosting/forecast';
import { Ways } from '../hosting/ways';
import { useMoney, usePinned, usePlan } from '../store';
import { Warnings } from '../ui/warnings';
import { Bill } from './bill';
import { Credits } from './credits';
import { EngineBills } from './engine-bills';
import { Comparison } from './pinned-bills';
import { usePublicOrigin } from './public-url';
import { today } from './today';

/** Longer than this, nobody types a link from paper. */
const MAX_PRINTED_LINK_LENGTH = 400;

function Part({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section className="break-inside-avoid space-y-2 border-t border-line pt-3">
      <h2 className="text-base font-semibold">{title}</h2>
      {children}
    </section>
  );
}

/** One plan with the inputs that made it, so it is never stale, whatever is half typed on the page. */
export function MemoSheet() {
  const plan = usePlan();
  const pinned = usePinned();
  const money = useMoney();
  const link = usePublicOrigin() + linkTo(plan.scenario, pinned);
  const { option } = plan.verdict;
  const forecast = describeForecast(plan);
  const { headline, reasons, confidence, caveats } = describeVerdict(plan);
  return (
    <article data-memo className="hidden space-y-3 print:block">
      <header>
        <h1 className="text-2xl font-semibold tracking-tight wrap-anywhere">
          The cost of serving {describeModelName(plan)}
        </h1>
        <p className="wrap-anywhere text-muted">
          {formatDate(today())} · {describeWorkload(plan)}
        </p>
      </header>
      <Part title={headline}>
        {option && <Bill option={option} />}
        <p className="font-medium empty:hidden">{describeTrafficAnswer(plan).join(' ')}</p>
        <p>{reasons.join(' ')}</p>
        <ul className="list-disc pl-4 text-xs leading-relaxed">
          {[confidence, ...caveats].map((note) => note && <li key={note}>{note}</li>)}
        </ul>
        <Warnings option={option} />
      </Part>
      {option && (
        <Part title="The engines side by side">
          <EngineBills />
          {!plan.scenario.traffic.batch && <p>{describeCompileTax(compileTaxOf(plan), money)}</p>}
        </Part>
      )}
      <Part title="Ways to pay">
        <Ways />
        <p className="text-xs">{[...describeExisting(plan), describeLeftOut(plan)].join(' ')}</p>
      </Part>
      {forecast && (
        <Part title={forecast.title}>
          <ForecastTotals text={forecast} />
        </Part>
      )}
      <Comparison />
      <Part title="Assumptions">
        <dl className="columns-2 gap-6 text-xs">
          {Object.entries(assumptionsOf(plan)).map(([name, value]) => (
            <div key={name} className="grid break-inside-avoid grid-cols-[10.5rem_1fr] gap-2 pb-1">
              <dt className="text-muted">{name}</dt>
              <dd className="wrap-anywhere">{value}</dd>
            </div>
          ))}
        </dl>
        <Credits isEveryEngineShown />
        <p className="text-xs wrap-anywhere text-muted">
          Made with Tokenbill, from its benchmark data of {formatDate(BENCHMARKS_DATE)}. To check it or change it:{' '}
          <a className="link" href={link}>
            {link.length > MAX_PRINTED_LINK_LENGTH ? 'open this scenario' : link}
          </a>
        </p>
      </Part>
    </article>
  );
}
