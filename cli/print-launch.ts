import { InputError } from '@/lib/base/input-error';
import type { Plan } from '@/lib/plan/plan';
import { deploymentOf, type LaunchForm, launchOf } from '@/lib/wording/launch/launch';
import type { Parser } from '@/lib/wording/launch/server';
import { printNote, printResult } from './output';

/** Standard output gets the form alone, so that it can go straight to a shell or to kubectl. */
export function printLaunch(plan: Plan, form: LaunchForm, chosenParsers: readonly Parser[] = []): void {
  const { option } = plan.verdict;
  if (!option)
    throw new InputError('No set-up was chosen, so there is nothing to launch. Leave out --launch to see why.');
  const { forms, parsers, gap, link } = launchOf(deploymentOf(option, plan), chosenParsers);
  const chosen = forms[form];
  if (!chosen) throw new InputError([gap, link && `See ${link.url}`].filter(Boolean).join(' '));
  printResult({}, chosen.text, () => chosen.text);
  const unknown = chosenParsers.filter((parser) => !parsers.includes(parser));
  const notes = [
    ...(gap ? [gap] : []),
    ...chosen.notes,
    ...unknown.map((parser) => `No ${parser} parser is known for this model in ${option.server.engine.name}.`),
  ];
  for (const note of notes) printNote(`note: ${note}`);
}
