import { describeChoice } from '@/lib/wording/option';
import type { TableRow } from '@/lib/wording/option-table';
import { type StepId, workingOf } from '@/lib/wording/working';
import { SettledPlan } from '../plan-context';
import { usePlan } from '../store';
import { Dialog } from '../ui/dialog';
import { Fold } from '../ui/fold';
import { Section } from '../ui/section';
import { Warnings } from '../ui/warnings';
import { CurveSource } from './curve-source';
import type { OpenFigure } from './figure';
import { Launch } from './launch';

const scrollTo = (element: HTMLElement | null) => {
  requestAnimationFrame(() => element?.scrollIntoView({ block: 'nearest' }));
};

function Steps({ option, step }: { option: TableRow; step?: StepId }) {
  const plan = usePlan();
  return (
    <>
      <Warnings option={option} />
      <dl className="divide-y divide-line text-xs">
        {workingOf(option, plan).map(({ id, title, formula, result, note }) => (
          <div
            key={id}
            ref={id === step ? scrollTo : undefined}
            className={`-mx-2 grid gap-x-3 px-2 py-1.5 sm:grid-cols-[10rem_1fr] ${id === step ? 'bg-sunken' : ''}`}
          >
            <dt className="font-medium">{title}</dt>
            <dd>
              {formula} = <strong className="font-semibold whitespace-nowrap">{result}</strong>
              {note && <p className="mt-0.5 text-muted">{note}</p>}
            </dd>
          </div>
        ))}
      </dl>
      {option.curve.basis && <CurveSource curve={option.curve.basis} />}
    </>
  );
}

export function WorkingDialog({ option, step, plan, onClose }: OpenFigure & { onClose(): void }) {
  return (
    <Dialog title={describeChoice(option)} onClose={onClose}>
      <SettledPlan value={plan}>
        <Steps option={option} step={step} />
        <Launch option={option} />
      </SettledPlan>
    </Dialog>
  );
}

export function WorkingSection() {
  const { option } = usePlan().verdict;
  if (!option) {
    return (
      <Section id="working" title="Nothing to launch yet">
        <p className="text-xs text-muted">
          The launch command appears here once a set-up meets your limits and has a price.
        </p>
      </Section>
    );
  }
  return (
    <Section id="working" title={`Launch ${describeChoice(option)}`}>
      <Launch option={option} />
      <Fold title="The working" summary="Each step of the bill, and its source" className="-mb-3 border-t border-line">
        <Steps option={option} />
      </Fold>
    </Section>
  );
}
