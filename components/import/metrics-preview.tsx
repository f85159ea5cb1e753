import { useState } from 'react';
import { unique } from '@/lib/base/collections';
import { inputFault } from '@/lib/base/input-error';
import { SCRAPE_SECONDS } from '@/lib/import/limits';
import { type Scrape, type ScrapeOptions, servedModels, summariseScrapes } from '@/lib/import/traffic/prometheus';
import { Button } from '../ui/button';
import { FieldScope } from '../ui/field-scope';
import { useFormScope } from '../ui/form-scope';
import { Notice } from '../ui/notice';
import { NumberField } from '../ui/number-field';
import { SelectField } from '../ui/select-field';
import { Preview } from './preview';
import { TrafficPreview } from './traffic-preview';

function summarise([first, second, ...more]: Scrape[], options: ScrapeOptions) {
  if (!first || more.length > 0) return { fault: 'a rate takes two /metrics texts. Remove the others' };
  try {
    return { summary: summariseScrapes([first, second], options) };
  } catch (error) {
    return { fault: inputFault(error) };
  }
}

export function MetricsPreview({ scrapes }: { scrapes: readonly { name: string; scrape: Scrape }[] }) {
  const { scope, isValid } = useFormScope();
  const [seconds, setSeconds] = useState<number | null>(null);
  const [model, setModel] = useState('');
  const [isSwapped, setIsSwapped] = useState(false);
  const ordered = isSwapped ? scrapes.toReversed() : scrapes;
  const source = ordered.map(({ name }) => name).join(', then ');
  const models = unique(ordered.flatMap(({ scrape }) => servedModels(scrape)));
  const { summary, fault } = summarise(
    ordered.map(({ scrape }) => scrape),
    { seconds: seconds ?? undefined, model: model || undefined },
  );
  return (
    <Preview title={`Traffic in ${source}`}>
      <div className="grid grid-cols-2 gap-3 md:grid-cols-3">
        <FieldScope value={scope}>
          <NumberField
            label={scrapes.length > 1 ? 'Time between the two' : 'Uptime of the server'}
            unit="s"
            value={seconds}
            limit={SCRAPE_SECONDS}
            whenEmpty="unknown"
            onChange={setSeconds}
          />
        </FieldScope>
        {models.length > 1 && (
          <SelectField<string>
            label="Model in the metrics"
            value={model}
            choices={[{ id: '', name: 'Choose…' }, ...models.map((name) => ({ id: name, name }))]}
            onChange={setModel}
          />
        )}
      </div>
      {summary ? (
        <TrafficPreview summary={summary} source={source} isStale={!isValid} />
      ) : (
        <Notice tone="warning">Not read yet: {fault}.</Notice>
      )}
      {scrapes.length === 2 && (fault || isSwapped) && (
        <Button onClick={() => setIsSwapped(!isSwapped)}>Swap their order</Button>
      )}
    </Preview>
  );
}
