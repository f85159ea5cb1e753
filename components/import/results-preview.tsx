import { useMemo, useState } from 'react';
import { formatCount } from '@/lib/base/format';
import { inputFault } from '@/lib/base/input-error';
import { type FileRun, GROUPING_DOUBT, groupRuns, guessedSweeps, type Sweep } from '@/lib/import/results/group-runs';
import { describeJoin, joinCurves, type SweptCurve } from '@/lib/import/results/join-curves';
import { type CurveFacts, draftCurve } from '@/lib/import/results/to-curve';
import { isSameMeasurement, withImportedCurves } from '@/lib/import/results/to-scenario';
import { MAX_OWN_CURVES } from '@/lib/scenario/limits';
import { ApplyRow } from '../own/apply-row';
import { ModelChange } from '../own/model-change';
import { useScenarioPart, useUpdate } from '../store';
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

const sweptPeakOf = ({ curve, sweeps }: SweptCurve): number =>
  sweeps[0]?.[0].server.settings ? Math.max(...curve.points.map(({ outputTokPerS }) => outputTokPerS)) : 0;

/**
 * Runs grouped into curves. A curve that joins the scenario leaves here, so that later files start a curve of their
 * own. Removed from the scenario, it comes back with its answers, to be corrected.
 */
export function ResultsPreview({ runs }: { runs: readonly FileRun[] }) {
  const update = useUpdate();
  const { scope, isValid } = useFormScope();
  const ownCurves = useScenarioPart('curves');
  const [everAdded, setEverAdded] = useState<readonly SweptCurve[]>([]);
  // A sweep's answers go by its first run.
  const [answers, setAnswers] = useState<ReadonlyMap<FileRun['id'], Partial<CurveFacts>>>(new Map());
  const [loads, setLoads] = useState<ReadonlyMap<FileRun['id'], number | null>>(new Map());
  const [error, setError] = useState<string | null>(null);

  const added = useMemo(
    () =>
      everAdded.filter(
        ({ curve, sweeps }) =>
          sweeps.some(([first]) => runs.includes(first)) && ownCurves.some((own) => isSameMeasurement(own, curve)),
      ),
    [everAdded, runs, ownCurves],
  );
  const sweeps = useMemo(() => {
    const used = new Set(added.flatMap(({ sweeps }) => sweeps.flat()));
    return groupRuns(runs.filter((run) => !used.has(run)));
  }, [runs, added]);
  const guessed = useMemo(() => guessedSweeps(sweeps), [sweeps]);
  const withLoads = (sweep: Sweep) =>
    sweep.map((run) => ({ ...run, concurrency: loads.get(run.id) ?? run.concurrency })) as Sweep;
  const drafts = sweeps
    .slice(0, MAX_OWN_CURVES)
    .map((sweep) => ({ sweep, ...draftCurve(withLoads(sweep), answers.get(sweep[0].id) ?? {}) }));
  const ready = drafts.flatMap(({ curve, sweep }) => (curve ? { curve, sweeps: [sweep] } : []));
  // Of two curves for one set-up the later applies, which for a sweep's servers should be the fastest.
  const curves = joinCurves(ready).toSorted((a, b) => sweptPeakOf(a) - sweptPeakOf(b));
  const joins = curves.flatMap((curve) => describeJoin(curve) ?? []);

  function add() {
    try {
      const joined = curves.map(({ curve }) => curve);
      // A table that was read again under other columns corrects its earlier curves.
      const ids = new Set(ready.flatMap(({ sweeps }) => sweeps.flat().map(({ id }) => id)));
      const outdated = everAdded
        .filter(({ sweeps }) => sweeps.some(([{ id }]) => ids.has(id)))
        .map(({ curve }) => curve);
      update((scenario) => withImportedCurves(scenario, joined, outdated));
      setEverAdded([...added, ...curves]);
      setError(null);
    } catch (fault) {
      setError(inputFault(fault));
    }
  }

  if (drafts.length === 0 && added.length === 0) return null;
  return (
    <FieldScope value={scope}>
      {drafts.map(({ sweep, ...draft }, index) => (
        <SweepPreview
          key={sweep[0].id}
          title={`Curve ${index + 1}`}
          sweep={sweep}
          draft={draft}
          doubt={guessed.has(sweep) ? GROUPING_DOUBT : null}
          above={drafts[index - 1]?.facts}
          loads={loads}
          onAnswer={(facts) => setAnswers(new Map(answers).set(sweep[0].id, facts))}
          onLoad={(run, concurrency) => setLoads(new Map(loads).set(run.id, concurrency))}
        />
      ))}
      {sweeps.length > drafts.length && (
        <Notice tone="warning">
          These are the first {drafts.length} of {formatCount(sweeps.length, 'curve')}, which is all that a scenario
          holds.
        </Notice>
      )}
      {joins.length > 0 && <Notice tone="warning">{joins.join('\n')}</Notice>}
      {curves[0] && <ModelChange curve={curves[0].curve} />}
      {error && <Notice tone="error">{error}</Notice>}
      <ApplyRow
        label={curves.length > 0 ? `Use ${formatCount(curves.length, 'curve')}` : 'Use curves'}
        note={noteOf(added.length, drafts.length - ready.length)}
        isApplied={added.length > 0}
        isDisabled={curves.length === 0 || !isValid}
        onApply={add}
      />
    </FieldScope>
  );
}
