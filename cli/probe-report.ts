import { moneyIn } from '@/lib/base/money';
import { modelIdOf, precisionOf } from '@/lib/import/names';
import { linkTo } from '@/lib/link/link';
import { curveToApply, planFindingOf, type Served } from '@/lib/probe/check/finding';
import { deploymentOfPlan } from '@/lib/probe/check/plan';
import { bracketOf } from '@/lib/probe/check/search';
import {
  describeCheck,
  describeMismatch,
  describeOutcome,
  describePlanFinding,
  rateTable,
} from '@/lib/probe/check/wording';
import type { ProbeResult } from '@/lib/probe/result';
import { budgetOf } from '@/lib/probe/schedule';
import type { ArrivalSettings, ProbeSettings } from '@/lib/probe/settings';
import { withProbedCurve } from '@/lib/probe/to-scenario';
import { describeBudget, describeDeployment, describeReplica, levelTable } from '@/lib/probe/wording';
import { renderTable } from './output';
import { type Destination, deploymentOf, priceResult } from './probe-link';
import type { ProbeOptions } from './probe-options';
import type { Planned } from './probe-settings';

/** What the command says before a probe and after it. */
export interface Report {
  /** What will be sent. */
  load: string;
  notes: (string | null)[];
  conclude(result: ProbeResult): { json: object; text: string };
}

export function sweepReport(options: ProbeOptions, settings: ProbeSettings, { scenario, appUrl }: Destination): Report {
  const { deployment, missing } = deploymentOf(options, settings, scenario);
  const isAssumed = deployment && !options.pricedAs && !modelIdOf(settings.model);
  return {
    load: `${describeBudget(budgetOf(settings))}. Ctrl-C keeps the finished levels`,
    notes: [
      deployment ? describeDeployment(deployment) : `For a link that prices the result, add ${missing}.`,
      isAssumed
        ? 'warning: That is the scenario’s model. The server’s name does not confirm it: see --priced-as.'
        : null,
    ],
    conclude(result) {
      const priced = priceResult(result, deployment, scenario);
      const { header, rows } = levelTable(result.runs);
      const link = priced.link ? `\n\nLink: ${appUrl}${priced.link}` : '';
      return { json: { ...result, ...priced }, text: renderTable(header, rows, []) + link };
    },
  };
}

/** The user's flags outrank the server's name. */
const servedOf = (options: ProbeOptions, { model, engine }: ProbeSettings): Served => ({
  model: options.pricedAs ?? modelIdOf(model),
  precision: options.precision ?? precisionOf(model),
  engine,
});

function notesOnPlan(options: ProbeOptions, served: Served, planned: Planned | null): Report['notes'] {
  if (!planned) {
    const why = options.scenario === undefined ? 'Add --scenario' : 'The plan has no such set-up. Change the scenario';
    return [`${why} to see what the result means for the bill.`];
  }
  const deployment = deploymentOfPlan(planned.plan, planned.option);
  const mismatch = describeMismatch(served, deployment);
  return [
    `One replica of the plan is ${describeReplica(deployment)}.`,
    mismatch && `warning: ${mismatch} To check that set-up, name it with --engine, --precision or --priced-as.`,
    served.precision
      ? null
      : 'warning: The model’s name does not confirm that precision. If it differs, give --precision.',
  ];
}

export function checkReport(
  options: ProbeOptions,
  settings: ProbeSettings,
  arrivals: ArrivalSettings,
  planned: Planned | null,
  { appUrl }: Destination,
): Report {
  const served = servedOf(options, settings);
  return {
    load: `${describeCheck(settings, arrivals)}. Ctrl-C keeps the finished runs`,
    notes: notesOnPlan(options, served, planned),
    conclude(result) {
      const meetsTarget = result.runs[0]?.meetsTarget ?? null;
      const finding = planned && planFindingOf(result, planned.plan, planned.option, served);
      const curve = curveToApply(result, finding);
      const link = curve && planned && linkTo(withProbedCurve(planned.plan.scenario, curve));
      const summary = [
        describeOutcome(result),
        finding && describePlanFinding(finding, moneyIn(planned.plan.scenario.currency)),
      ]
        .filter(Boolean)
        .join(' ');
      const metRequestsPerS = bracketOf(result.runs).met?.arrivals.askedPerS ?? null;
      const { header, rows } = rateTable(result);
      const hint = meetsTarget !== false || arrivals.searches ? '' : ' Add --search to find the rate that meets it.';
      const offer = link
        ? `\n\nTo plan on what was measured, open this link or give it to tokenbill plan: ${appUrl}${link}`
        : '';
      return {
        json: { ...result, curve, link, check: { meetsTarget, metRequestsPerS, plan: finding, summary } },
        text: `${renderTable(header, rows, [])}\n\n${summary}${hint}${offer}`,
      };
    },
  };
}
