import { create } from 'zustand';
import { formatCount } from '@/lib/base/format';
import { defaultParsersOf, deploymentOf, PARSERS, type Parser, replicasOnOneMachine } from '@/lib/launch/deployment';
import { launchOf } from '@/lib/launch/launch';
import { LAUNCH_FORMS, type LaunchForm } from '@/lib/launch/notes';
import type { SizedOption } from '@/lib/options/pricing';
import { describeGap, describeNote } from '@/lib/wording/launch';
import { usePlan } from '../store';
import { Checkbox } from '../ui/checkbox';
import { CopyBox } from '../ui/copy-box';
import { Toggles } from '../ui/toggles';

const FORM_NAMES: Record<LaunchForm, string> = { shell: 'Command', docker: 'Docker', kubernetes: 'Kubernetes' };
const PARSER_NAMES: Record<Parser, string> = { tools: 'Tool calls', reasoning: 'Reasoning output' };

/** Outside the component, so that a choice outlasts its tab or dialog. A parser that was never touched follows the traffic. */
const useChoices = create<{ form: LaunchForm } & Partial<Record<Parser, boolean>>>(() => ({ form: 'shell' }));

/** It brings the recipes with it, so it belongs in a part of the page that loads on demand. */
export function Launch({ option }: { option: SizedOption }) {
  const plan = usePlan();
  const choices = useChoices();
  const chosenParsers = PARSERS.filter((parser) => choices[parser] ?? defaultParsersOf(plan.scenario).includes(parser));
  const deployment = deploymentOf(option, plan, chosenParsers);
  const { forms, parsers, gap, link } = launchOf(deployment);
  const offered = LAUNCH_FORMS.filter((id) => forms[id]);
  const form = forms[choices.form] ? choices.form : 'shell';
  const shown = forms[form];
  const notes = [
    ...(gap ? [describeGap(gap, deployment)] : []),
    ...(shown?.notes.map((note) => describeNote(note, deployment)) ?? []),
  ];
  return (
    <div className="space-y-1.5 text-xs">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-1">
        <h3 className="mr-auto font-semibold">
          Start {formatCount(form === 'kubernetes' ? option.replicas : replicasOnOneMachine(deployment), 'replica')}
        </h3>
        {parsers.map((parser) => (
          <Checkbox
            key={parser}
            checked={chosenParsers.includes(parser)}
            onChange={(isOn) => useChoices.setState({ [parser]: isOn })}
          >
            {PARSER_NAMES[parser]}
          </Checkbox>
        ))}
        {offered.length > 1 && (
          <Toggles<LaunchForm>
            label="Launch with"
            value={form}
            choices={offered.map((id) => ({ id, name: FORM_NAMES[id] }))}
            onChange={(chosen) => useChoices.setState({ form: chosen })}
          />
        )}
      </div>
      {shown && <CopyBox label={form === 'kubernetes' ? 'the manifests' : 'the launch command'} text={shown.text} />}
      <ul className="list-disc space-y-0.5 pl-4 text-muted">
        {notes.map((note) => (
          <li key={note}>{note}</li>
        ))}
      </ul>
      {link && (
        <a className="link" href={link.url}>
          {link.name} {link.kind}
        </a>
      )}
    </div>
  );
}
