import { useState } from 'react';
import { formatCount } from '@/lib/base/format';
import type { SizedOption } from '@/lib/options/pricing';
import { deploymentOf, LAUNCH_FORMS, type LaunchForm, launchOf } from '@/lib/wording/launch/launch';
import { PARSERS, type Parser } from '@/lib/wording/launch/server';
import { usePlan } from '../store';
import { Checkbox } from '../ui/checkbox';
import { CopyBox } from '../ui/copy-box';
import { Toggles } from '../ui/toggles';

const FORM_NAMES: Record<LaunchForm, string> = { shell: 'Command', docker: 'Docker', kubernetes: 'Kubernetes' };
const PARSER_NAMES: Record<Parser, string> = { tools: 'Tool calls', reasoning: 'Reasoning output' };

/** It brings the recipes with it, so it belongs in a part of the page that loads on demand. */
export function Launch({ option }: { option: SizedOption }) {
  const [chosenForm, setChosenForm] = useState<LaunchForm>('shell');
  const [chosenParsers, setChosenParsers] = useState<Parser[]>([]);
  const { forms, parsers, gap, link } = launchOf(deploymentOf(option, usePlan()), chosenParsers);
  const offered = LAUNCH_FORMS.filter((id) => forms[id]);
  const form = forms[chosenForm] ? chosenForm : 'shell';
  const shown = forms[form];
  const setParser = (parser: Parser, isOn: boolean) =>
    setChosenParsers(PARSERS.filter((each) => (each === parser ? isOn : chosenParsers.includes(each))));
  return (
    <div className="space-y-1.5 text-xs">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-1">
        <h3 className="mr-auto font-semibold">
          Start {form === 'kubernetes' ? formatCount(option.replicas, 'replica') : 'one replica'}
        </h3>
        {parsers.map((parser) => (
          <Checkbox key={parser} checked={chosenParsers.includes(parser)} onChange={(isOn) => setParser(parser, isOn)}>
            {PARSER_NAMES[parser]}
          </Checkbox>
        ))}
        {offered.length > 1 && (
          <Toggles<LaunchForm>
            label="Launch with"
            value={form}
            choices={offered.map((id) => ({ id, name: FORM_NAMES[id] }))}
            onChange={setChosenForm}
          />
        )}
      </div>
      {shown && <CopyBox label={form === 'kubernetes' ? 'the Deployment' : 'the launch command'} text={shown.text} />}
      <p className="text-muted">
        {[gap, ...(shown?.notes ?? [])].filter(Boolean).join(' ')}{' '}
        {link && (
          <a className="link" href={link.url}>
            {link.label}
          </a>
        )}
      </p>
    </div>
  );
}
