import { useMemo } from 'react';
import { formatCount } from '@/lib/base/format';
import { inputFault } from '@/lib/base/input-error';
import type { Answers } from '@/lib/import/read-any';
import { addUp } from '@/lib/import/traffic/add-up';
import { Button } from '../ui/button';
import { Fold } from '../ui/fold';
import { Notice } from '../ui/notice';
import { MappingFields } from './mapping-fields';
import { Preview } from './preview';
import { TrafficPreview } from './traffic-preview';
import type { BroughtFile } from './use-files';

interface Props {
  files: readonly BroughtFile[];
  onAnswer(id: string, answers: Answers): void;
}

/** How one file's columns were read, with any question about them. Among several, it is folded until there is one. */
function LogColumns({
  brought,
  isAlone,
  onAnswer,
}: { brought: BroughtFile; isAlone: boolean } & Pick<Props, 'onAnswer'>) {
  const { id, file, outcome, answers } = brought;
  if (outcome?.kind !== 'log' && outcome?.kind !== 'unmapped') return null;
  const needs = outcome.kind === 'unmapped' ? outcome.needs : null;
  const lacksTokens = needs === 'input' || needs === 'output';
  const fields = (
    <>
      <MappingFields
        layout={outcome.layout}
        asked={answers?.log ?? {}}
        needs={needs}
        onChange={(log) => onAnswer(id, { log })}
      />
      {outcome.kind === 'unmapped' && (
        <Notice tone="warning">
          {lacksTokens ? 'Choose the columns that count tokens.' : `Not read yet: ${outcome.reason}.`}
        </Notice>
      )}
      {(lacksTokens || needs === 'time') && (
        <Button onClick={() => onAnswer(id, { table: {} })}>Read as benchmark results</Button>
      )}
    </>
  );
  if (isAlone) return fields;
  const title = `Columns of ${file.name}`;
  return outcome.kind === 'unmapped' || answers ? (
    <Preview title={title}>{fields}</Preview>
  ) : (
    <Fold title={title}>{fields}</Fold>
  );
}

function summarise(files: readonly BroughtFile[]) {
  const read = files.flatMap(({ file, outcome }) =>
    outcome?.kind === 'log' ? { name: file.name, usage: outcome.usage } : [],
  );
  try {
    return { count: read.length, summary: read.length > 0 ? addUp(read) : null };
  } catch (error) {
    return { count: read.length, fault: inputFault(error) };
  }
}

/** All the logs and usage exports that were brought, as the traffic of one service. */
export function LogPreview({ files, onAnswer }: Props) {
  const { count, summary, fault } = useMemo(() => summarise(files), [files]);
  const logs = files.filter(({ outcome }) => outcome?.kind === 'log' || outcome?.kind === 'unmapped');
  if (!logs[0]) return null;
  const source = logs.length === 1 ? logs[0].file.name : formatCount(logs.length, 'file');
  const isWaiting = count < logs.length;
  return (
    <Preview title={`Traffic in ${source}`}>
      {logs.map((brought) => (
        <LogColumns key={brought.id} brought={brought} isAlone={logs.length === 1} onAnswer={onAnswer} />
      ))}
      {fault && <Notice tone="warning">Not added up: {fault}.</Notice>}
      {summary && isWaiting && <Notice tone="warning">Answer the questions above, or remove those files.</Notice>}
      {summary && !isWaiting && (
        <TrafficPreview summary={summary} source={source} isStale={files.some(({ isPending }) => isPending)} />
      )}
    </Preview>
  );
}
