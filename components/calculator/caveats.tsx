import type { Finding } from '@/lib/analysis/findings';
import { billsWithout } from '@/lib/analysis/savings';
import { unique } from '@/lib/base/collections';
import { formatCount, formatPercent } from '@/lib/base/format';
import type { Option } from '@/lib/options/pricing';
import { describeConfidence } from '@/lib/wording/confidence';
import { describeFinding } from '@/lib/wording/findings';
import { describeCost, describeLayout } from '@/lib/wording/option';
import { describeSessionLimit } from '@/lib/wording/traffic';
import { describeFlips, describeWithout } from '@/lib/wording/what-ifs';
import { useMoney, usePlan } from '../store';
import { JumpLink } from '../ui/jump-link';
import { Term } from '../ui/term';
import { Figure } from '../working/figure';
import { Basis } from './basis';
import { FindingText } from './offers';

/** The grounds for the verdict, and what argues against it. */
export function Caveats({ option, findings }: { option: Option; findings: Finding[] }) {
  const plan = usePlan();
  const money = useMoney();
  const flips = describeFlips(plan);
  const { rule } = plan.verdict;
  const gpuTypes = unique(plan.options.map(({ server }) => server.gpu)).length;
  const eligible = plan.market.staircase.items.length;
  return (
    <dl className="grid gap-x-4 gap-y-1.5 text-xs leading-relaxed sm:grid-cols-[auto_1fr] [&_dt]:text-muted">
      {findings.length > 0 && (
        <>
          <dt>Caveats</dt>
          <dd className="space-y-1">
            {findings.map((finding) => (
              <p key={describeFinding(finding, plan)}>
                <FindingText finding={finding} />
              </p>
            ))}
          </dd>
        </>
      )}
      <dt>The engine</dt>
      <dd>
        {rule && `The rule that chose it: ${rule.situation}. `}
        {describeConfidence(option, plan)} <Term id="likeForLike" label="like for like" />
        {plan.verdict.confidence !== 'clear' && (
          <JumpLink to="own" className="link ml-1 whitespace-nowrap print:hidden">
            Measure your own
          </JumpLink>
        )}
      </dd>
      <dt>The bill</dt>
      <dd>
        <Basis option={option} />{' '}
        {billsWithout(plan)
          .map((without) => describeWithout(without, money))
          .join(' ')}
      </dd>
      <dt>The fleet</dt>
      <dd>
        <Term id="replica">{describeLayout(option)}</Term>, {formatPercent(option.utilisation)}{' '}
        <Term id="utilisation">in use</Term>. That is {describeCost(option, option.usdPerRequest, money)} per request.{' '}
        {describeSessionLimit(option)} <Term id="fullLoad">At full load</Term>, 1M output tokens would cost{' '}
        {describeCost(option, option.atFullLoad.allOnOutput, money)}.{' '}
        <span className="text-accent *:underline *:decoration-solid *:underline-offset-2 print:hidden">
          <Figure option={option} step="point">
            Show the working
          </Figure>
        </span>
      </dd>
      {flips.length > 0 && (
        <>
          <dt>Switch to</dt>
          <dd>{flips.join('; ')}.</dd>
        </>
      )}
      <dt>Searched</dt>
      <dd>
        {formatCount(plan.options.length, 'priced set-up')} on {formatCount(gpuTypes, 'GPU type')} met your limits, and{' '}
        {eligible} of them are eligible.{' '}
        <JumpLink to="options" className="link print:hidden">
          See them all
        </JumpLink>
      </dd>
    </dl>
  );
}
