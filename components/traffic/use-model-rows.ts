import { useEffect, useMemo, useRef, useState } from 'react';
import { comparedModelsOf } from '@/lib/analysis/compare-models';
import type { Scenario } from '@/lib/scenario/schema';
import type { ModelRow } from '@/lib/wording/model-table';
import type { Job, Report } from './models.worker';

const billOf = ({ selfHostedUsd }: ModelRow): number => selfHostedUsd ?? Number.MAX_VALUE;

/** Prices the compared models in a worker, one at a time, so that the page stays live however many there are. */
export function useModelRows(scenario: Scenario) {
  // Adding or removing a model changes nothing for the others.
  const question = useMemo(() => JSON.stringify({ ...scenario, compareWith: [] }), [scenario]);
  const [reports, setReports] = useState<Record<string, Report>>({});
  const [isBusy, setIsBusy] = useState(false);
  const worker = useRef<Worker | null>(null);
  const models = comparedModelsOf(scenario);
  const rowsOf = (model: string) => (reports[model]?.question === question ? reports[model].rows : undefined);
  const pending = models.filter((model) => rowsOf(model) === undefined);
  const [next] = pending;

  useEffect(() => {
    if (isBusy || !next) return;
    const job: Job = { question, model: next };
    function finish(report: Report) {
      setReports((known) => ({ ...known, [report.model]: report }));
      setIsBusy(false);
    }
    worker.current ??= new Worker(new URL('./models.worker.ts', import.meta.url));
    worker.current.onmessage = ({ data }) => finish(data);
    worker.current.onerror = () => {
      worker.current?.terminate();
      worker.current = null;
      finish({ ...job, rows: null });
    };
    worker.current.postMessage(job);
    setIsBusy(true);
  }, [isBusy, next, question]);

  useEffect(
    () => () => {
      worker.current?.terminate();
      worker.current = null;
      setIsBusy(false);
    },
    [],
  );

  return {
    /** Cheapest first. */
    rows: models.flatMap((model) => rowsOf(model) ?? []).sort((a, b) => billOf(a) - billOf(b)),
    pending,
    failed: models.filter((model) => rowsOf(model) === null),
    retry: () => setReports({}),
  };
}
