import type { Outcome } from '@/lib/import/read-any';
import type { LogMapping } from '@/lib/import/traffic/columns';
import { Button } from '../ui/button';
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
  onReadAsResults(): void;
}

export function LogPreview({ name, outcome, asked, isStale, onRemap, onReadAsResults }: Props) {
  const needs = outcome.kind === 'unmapped' ? outcome.needs : null;
  const lacksTokens = needs === 'input' || needs === 'output';
  return (
    <Preview title={`Traffic in ${name}`}>
      <MappingFields layout={outcome.layout} asked={asked} needs={needs} onChange={onRemap} />
      {outcome.kind === 'log' ? (
        <TrafficPreview summary={outcome.summary} source={name} isStale={isStale} />
      ) : (
        <Notice tone="warning">
          {lacksTokens ? 'Choose the columns that count tokens.' : `Not read yet: ${outcome.reason}.`}
        </Notice>
      )}
      {lacksTokens && <Button onClick={onReadAsResults}>Read as benchmark results</Button>}
    </Preview>
  );
}
