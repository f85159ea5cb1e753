import { useMemo, useState } from 'react';
import { formatCount } from '@/lib/base/format';
import { inputFault } from '@/lib/base/input-error';
import { type FileRun, groupingDoubt, groupRuns, type Sweep } from '@/lib/import/results/group-runs';
import { type CurveFacts, draftCurve, joinCurves } from '@/lib/import/results/to-curve';
import { withOwnCurves } from '@/lib/scenario/edit';
import { MAX_OWN_CURVES } from '@/lib/scenario/limits';
import { ApplyRow } from '../own/apply-row';
import { useUpdate } from '../store';
import { FieldScope } from '../ui/field-scope';
import { useFormScope } from '../ui/form-scope';
import { Notice } from '../ui/notice';
import { SweepPreview } from './sweep-preview';

function noteOf(added: number, unfinished: number): string {
  const notes = [
    added > 0 && `Added ${formatCount(added, 'curve')}.`,
    unfinished > 0 && `${formatCount(unfinished, 'curve')} still ${unfinished === 1 ? 'needs' : 'need'} answers.`,
  ];
  return notes.filter(Boolean).join(' ');
}

/** Runs grouped into curves. A curve that joins the scenario leaves here, so that later files start a curve of their own. */
export function ResultsPreview({ runs }: { runs: readonly FileRun[] }) {
  const update = useUpdate();
  const { scope, isValid } = useFormScope();
  const [used, setUsed] = useState<ReadonlySet<FileRun>>(new Set());
  // A sweep's answers go by its first run.
  const [answers, setAnswers] = useState<ReadonlyMap<FileRun, Partial<CurveFacts>>>(new Map());
  const [loads, setLoads] = useState<ReadonlyMap<FileRun, number | null>>(new Map());
  const [added, setAdded] = useState(0);
  const [error, setError] = useState<string | null>(null);

  const sweeps = useMemo(() => groupRuns(runs.filter((run) => !used.has(run))), [runs, used]);
  const withLoads = (sweep: Sweep) =>
    sweep.map((run) => ({ ...run, concurrency: loads.get(run) ?? run.concurrency })) as Sweep;
  const drafts = sweeps
    .slice(0, MAX_OWN_CURVES)
    .map((sweep) => ({ sweep, ...draftCurve(withLoads(sweep), answers.get(sweep[0]) ?? {}) }));
  const ready = drafts.filter(({ curve }) => curve);
  const curves = joinCurves(ready.flatMap(({ curve }) => curve ?? []));

  function add() {
    try {
      update((scenario) => withOwnCurves(scenario, curves));
      setUsed(new Set([...used, ...ready.flatMap(({ sweep }) => sweep)]));
      setAdded(curves.length);
      setError(null);
    } catch (fault) {
      setError(inputFault(fault));
    }
  }

  if (drafts.length === 0 && added === 0) return null;
  return (
    <FieldScope value={scope}>
      {drafts.map(({ sweep, ...draft }, index) => (
        <SweepPreview
          key={runs.indexOf(sweep[0])}
          title={`Curve ${index + 1}`}
          sweep={sweep}
          draft={draft}
          doubt={groupingDoubt(sweep, sweeps)}
          above={drafts[index - 1]?.facts}
          loads={loads}
          onAnswer={(facts) => setAnswers(new Map(answers).set(sweep[0], facts))}
          onLoad={(run, concurrency) => setLoads(new Map(loads).set(run, concurrency))}
        />
      ))}
      {sweeps.length > drafts.length && (
        <Notice tone="warning">
          These are the first {drafts.length} of {formatCount(sweeps.length, 'curve')}, which is all that a scenario
          holds.
        </Notice>
      )}
      {error && <Notice tone="error">{error}</Notice>}
      <ApplyRow
        label={curves.length > 0 ? `Use ${formatCount(curves.length, 'curve')}` : 'Use curves'}
        note={noteOf(added, drafts.length - ready.length)}
        isApplied={added > 0}
        isDisabled={curves.length === 0 || !isValid}
        onApply={add}
      />
    </FieldScope>
  );
}
