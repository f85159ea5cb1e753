import type { Outcome } from '@/lib/import/read-any';
import type { LogMapping } from '@/lib/import/traffic/columns';
import { Notice } from '../ui/notice';
import { MappingFields } from './mapping-fields';
import { Preview } from './preview';
import { TrafficPreview } from './traffic-preview';

interface Props {
  name: string;
  outcome: Extract<Outcome, { kind: 'log' | 'unmapped' }>;
  /** What the user has said of the columns so far. */
  asked: LogMapping;
  isStale: boolean;
  onRemap(mapping: LogMapping): void;
}

export function LogPreview({ name, outcome, asked, isStale, onRemap }: Props) {
  const needs = outcome.kind === 'unmapped' ? outcome.needs : null;
  return (
    <Preview title={`Traffic in ${name}`}>
      <MappingFields layout={outcome.layout} asked={asked} needs={needs} onChange={onRemap} />
      {outcome.kind === 'log' ? (
        <TrafficPreview summary={outcome.summary} source={name} isStale={isStale} />
      ) : (
        <Notice tone="warning">
          {needs === 'input' || needs === 'output'
            ? 'Choose the columns that count tokens. If these are benchmark results, and not a request log, head two columns "Concurrency" and "Output tok/s".'
            : `Not read yet: ${outcome.reason}.`}
        </Notice>
      )}
    </Preview>
  );
}
