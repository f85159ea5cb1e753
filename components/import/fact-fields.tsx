import { ENGINES, GPUS } from '@/lib/catalog/catalog';
import type { Server } from '@/lib/import/results/reader';
import { type CurveFacts, missingFacts } from '@/lib/import/results/to-curve';
import { quoted } from '@/lib/import/text';
import { LIMITS } from '@/lib/scenario/limits';
import { PRECISION_CHOICES, UNCHOSEN, useModelChoices } from '../inputs/choices';
import { Button } from '../ui/button';
import { NumberField } from '../ui/number-field';
import { type Choice, SelectField } from '../ui/select-field';

/** What two curves often share. The engine is usually why there are two. */
const SHARED = ['model', 'precision', 'gpu', 'gpus'] as const;

interface Props {
  stated: CurveFacts;
  facts: CurveFacts;
  server: Server;
  above: CurveFacts | undefined;
  /** Only the facts that the user has given. */
  onChange(answers: Partial<CurveFacts>): void;
}

/** A field for each fact that the files lack. */
export function FactFields({ stated, facts, server, above, onChange }: Props) {
  const models = useModelChoices();
  if (missingFacts(stated).length === 0) return null;
  const copied = SHARED.flatMap((name) => (facts[name] === null && above?.[name] ? [[name, above[name]]] : []));

  const answers = Object.fromEntries(missingFacts(stated).map((name) => [name, facts[name]]));

  const select = (
    name: 'model' | 'precision' | 'engine' | 'gpu',
    label: string,
    choices: readonly Choice<string>[],
    written?: string | null,
  ) =>
    stated[name] === null && (
      <SelectField
        label={label}
        hint={written && <span className="wrap-anywhere">The file says {quoted(written)}.</span>}
        value={facts[name]}
        choices={[UNCHOSEN, ...choices]}
        onChange={(value) => onChange({ ...answers, [name]: value })}
      />
    );
  const number = (name: 'gpus' | 'inputTokens' | 'outputTokens', label: string) =>
    stated[name] === null && (
      <NumberField
        label={label}
        value={facts[name]}
        limit={LIMITS[name === 'gpus' ? 'gpusPerReplica' : name]}
        whenEmpty="needed"
        onChange={(value) => onChange({ ...answers, [name]: value })}
      />
    );

  return (
    <div className="grid grid-cols-2 gap-3 sm:grid-cols-3">
      {select('model', 'Model served', models, server.model)}
      {select('precision', 'Precision served', PRECISION_CHOICES)}
      {select('engine', 'Engine of the server', ENGINES)}
      {select('gpu', 'GPU of the server', GPUS, server.gpu)}
      {number('gpus', 'GPUs in all')}
      {number('inputTokens', 'Mean input tokens')}
      {number('outputTokens', 'Mean output tokens')}
      {copied.length > 0 && (
        <div className="col-span-full">
          <Button onClick={() => onChange({ ...answers, ...Object.fromEntries(copied) })}>
            Same model and GPUs as above
          </Button>
        </div>
      )}
    </div>
  );
}
