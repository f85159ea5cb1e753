import { formatNumber } from '@/lib/base/format';
import { modelIdOf, precisionOf } from '@/lib/import/names';
import type { Option } from '@/lib/options/pricing';
import { maxInFlightOf, requestsAt } from '@/lib/probe/check/arrivals';
import { planFindingOf } from '@/lib/probe/check/finding';
import { deploymentOfPlan, settingsOfPlan } from '@/lib/probe/check/plan';
import { describeCheck, describeMismatch } from '@/lib/probe/check/wording';
import { PROBE_LIMITS } from '@/lib/probe/limits';
import type { ProbeResult } from '@/lib/probe/result';
import { describeReplica } from '@/lib/probe/wording';
import { describeShape } from '@/lib/wording/option';
import { useIsStale, usePlan } from '../store';
import { Notice } from '../ui/notice';
import { NumberField } from '../ui/number-field';
import { ConductFields } from './conduct-fields';
import { editDraft, useDraft } from './draft';
import { ServedModelField } from './endpoint-form';
import { ProbeForm } from './probe-form';

export function CheckForm({ option, urlHint }: { option: Option; urlHint: string }) {
  const plan = usePlan();
  const isStale = useIsStale();
  const { served, model, conduct, check } = useDraft();
  const deployment = deploymentOfPlan(plan, option);
  const planned = settingsOfPlan(plan, option);
  const requestsPerS = check.requestsPerS ?? planned.arrivals.requestsPerS;
  const arrivals = { ...planned.arrivals, requestsPerS, maxInFlight: check.maxInFlight };
  const engine = served?.engine ?? null;
  const load = { ...planned, ...conduct, engine, arrivals, requestsPerLevel: check.requestsPerLevel };
  const named = { model: modelIdOf(model), precision: precisionOf(model), engine };
  const subjectOf = (result: ProbeResult) =>
    ({ kind: 'check', finding: planFindingOf(result, plan, option, named) }) as const;
  const mismatch = describeMismatch(named, deployment);

  return (
    <>
      <p className="text-xs leading-relaxed">
        Start one replica of the plan, <strong className="font-semibold">{describeReplica(deployment)}</strong>, and
        give its address. The check sends one replica’s share of your peak ({describeShape(planned)}) and says whether
        your target holds.
      </p>
      <ProbeForm
        urlHint={urlHint}
        startLabel="Start check"
        note={`Sends ${describeCheck(load, arrivals)}.`}
        probe={isStale ? null : { load, subjectOf }}
      >
        <div className="grid gap-3 sm:grid-cols-2">
          <ServedModelField />
        </div>
        {mismatch && <Notice tone="warning">{mismatch}</Notice>}
        <ConductFields title="Check settings">
          <NumberField
            label="Requests per second"
            whenEmpty={formatNumber(planned.arrivals.requestsPerS)}
            value={check.requestsPerS}
            limit={PROBE_LIMITS.requestsPerS}
            onChange={(requestsPerS: number | null) => editDraft('check', { requestsPerS })}
          />
          <NumberField
            label="Requests per run"
            whenEmpty={formatNumber(requestsAt(requestsPerS, load))}
            value={check.requestsPerLevel}
            limit={PROBE_LIMITS.requestsPerLevel}
            onChange={(requestsPerLevel: number | null) => editDraft('check', { requestsPerLevel })}
          />
          <NumberField
            label="Most in flight"
            whenEmpty={formatNumber(maxInFlightOf(arrivals, planned.inputTokens))}
            value={check.maxInFlight}
            limit={PROBE_LIMITS.concurrency}
            onChange={(maxInFlight: number | null) => editDraft('check', { maxInFlight })}
          />
        </ConductFields>
      </ProbeForm>
    </>
  );
}
