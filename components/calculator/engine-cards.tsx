import type { EngineSummary } from '@/lib/advice/verdict';
import type { Option } from '@/lib/options/pricing';
import { EXCLUSIONS } from '@/lib/wording/findings';
import { mainObstacle } from '@/lib/wording/headline';
import { budgetNoteOf, describeCost, describeFleet, describeTotal } from '@/lib/wording/option';
import { describeFigure } from '@/lib/wording/option-detail';
import { periodOf } from '@/lib/wording/period';
import { describeRuledOut } from '@/lib/wording/reasons';
import { useMoney, usePlan } from '../store';
import { Badge } from '../ui/badge';
import { colourOf, EngineName } from '../ui/engine-name';
import { Term } from '../ui/term';
import { Figure } from '../working/figure';

/** One card explains the labels that all of them share. */
function Figures({ option, explains }: { option: Option; explains: boolean }) {
  const money = useMoney();
  const { point } = option;
  const speed = {
    step: 'planned',
    term: 'replica',
    label: 'Planned tokens/s',
    value: describeFigure(option, option.capacityTokPerS),
  } as const;
  const ofService = [
    {
      step: 'full-load',
      term: 'fullLoad',
      label: 'Per 1M, full load',
      value: describeCost(option, option.atFullLoad.allOnOutput, money),
    },
    speed,
    {
      step: 'point',
      term: 'ttft',
      label: 'TTFT, ms',
      value: describeFigure(option, point.ttftMs),
    },
    { step: 'changes', term: 'changeCost', label: 'Model changes', value: money(option.bill.changesUsd) },
    { step: 'upkeep', term: 'upkeep', label: 'Upkeep, assumed', value: money(option.bill.upkeepUsd) },
  ] as const;
  // A batch runs once, at full load, and nobody waits for its first token.
  const shown = option.bill.isBatch ? [speed] : ofService;
  return (
    <>
      <p className="text-lg leading-7 font-semibold wrap-anywhere">
        <Figure option={option} step="total">
          {describeTotal(option, money)}
        </Figure>
        <span className="text-xs font-normal text-muted"> {periodOf(option)}</span>
        <span className="block text-xs font-normal text-muted">{budgetNoteOf(option, money)}</span>
      </p>
      <p className="flex flex-wrap items-baseline justify-between gap-x-2 text-xs leading-6">
        {describeFleet(option)} <Badge term={option.evidence} />
      </p>
      <dl className="text-xs leading-6">
        {shown.map(({ step, term, label, value }) => (
          <div key={label} className="flex justify-between gap-2">
            <dt className="text-muted">{explains ? <Term id={term}>{label}</Term> : label}</dt>
            <dd>
              <Figure option={option} step={step}>
                {value}
              </Figure>
            </dd>
          </div>
        ))}
      </dl>
    </>
  );
}

function Footnote({ best }: { best: Option }) {
  const isFlagged = best.warnings.some(({ code }) => code === 'exceeds-hardware-limit');
  const notes = [
    best.exclusion && `Not eligible: ${EXCLUSIONS[best.exclusion]}.`,
    best.server.engine.compiled && 'Older releases only.',
  ];
  return (
    <p className="mt-1 text-xs text-muted">
      {isFlagged && <span className="text-warn">Faster than the hardware allows. </span>}
      {notes.filter(Boolean).join(' ')}
    </p>
  );
}

function EngineCard({ summary: { engine, best } }: { summary: EngineSummary }) {
  const { verdict, ruledOut, unpriced } = usePlan();
  const isChosen = verdict.engine === engine.id;
  function whyNot() {
    if (unpriced.some(({ server }) => server.engine === engine))
      return 'It meets your limits only on a GPU that has no price.';
    const obstacle = mainObstacle(ruledOut.filter(({ server }) => server.engine === engine));
    return obstacle ? describeRuledOut(obstacle) : 'Nothing is known about it here.';
  }
  return (
    <li
      className="card row-span-5 grid min-w-0 grid-cols-1 grid-rows-subgrid gap-0 px-3 py-2.5"
      style={isChosen ? { borderColor: colourOf(engine) } : undefined}
    >
      <h3 className="flex flex-wrap items-baseline justify-between gap-x-2 text-[13px] font-semibold print:text-xs">
        <EngineName engine={engine} />
        {isChosen && <span className="text-xs font-medium text-muted">chosen</span>}
      </h3>
      {best ? (
        <>
          <Figures option={best} explains={isChosen} />
          <Footnote best={best} />
        </>
      ) : (
        <p className="row-span-4 mt-2 text-xs text-muted">No bill. {whyNot()}</p>
      )}
    </li>
  );
}

/** Each engine's best set-up. One without a bill keeps its place and says why. */
export function EngineCards() {
  return (
    <ul
      aria-label="Engines side by side"
      className="grid gap-3 min-[30rem]:grid-cols-2 md:grid-cols-[repeat(auto-fit,minmax(10rem,1fr))] print:grid-cols-4"
    >
      {usePlan().summaries.map((summary) => (
        <EngineCard key={summary.engine.id} summary={summary} />
      ))}
    </ul>
  );
}
