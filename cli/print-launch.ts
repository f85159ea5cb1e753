import { unique } from '@/lib/base/collections';
import { InputError } from '@/lib/base/input-error';
import { defaultParsersOf, deploymentOf, type Parser } from '@/lib/launch/deployment';
import { launchOf } from '@/lib/launch/launch';
import type { LaunchForm } from '@/lib/launch/notes';
import type { Plan } from '@/lib/plan/plan';
import { describeGap, describeNote } from '@/lib/wording/launch';
import { printNote, printResult } from './output';

/** Standard output gets the form alone, so that it can go straight to a shell or to kubectl. */
export function printLaunch(plan: Plan, form: LaunchForm, addedParsers: readonly Parser[] = []): void {
  const { option } = plan.verdict;
  if (!option)
    throw new InputError('No set-up was chosen, so there is nothing to launch. Leave out --launch to see why.');
  const deployment = deploymentOf(option, plan, unique([...defaultParsersOf(plan.scenario), ...addedParsers]));
  const { forms, gap, link } = launchOf(deployment);
  const chosen = forms[form];
  if (!chosen)
    throw new InputError([gap && describeGap(gap, deployment), link && `See ${link.url}`].filter(Boolean).join(' '));
  printResult({}, chosen.text, () => chosen.text);
  for (const note of chosen.notes) printNote(`note: ${describeNote(note, deployment)}`);
}
