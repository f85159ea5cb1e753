import { type FormEvent, useState } from 'react';
import type { EndpointInput } from '@/lib/probe/endpoint';
import type { ServedModels } from '@/lib/probe/served-models';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';
import { listEndpointModels, SERVER_LOST } from './actions';
import { TextField } from './text-field';

export interface Connected extends ServedModels {
  endpoint: EndpointInput;
}

interface Props {
  hint: string;
  /** Null as soon as the fields no longer name the endpoint that was listed. */
  onConnect(connected: Connected | null): void;
}

/** The key lives in this state alone: never in the scenario, its link or the browser's storage. */
export function EndpointForm({ hint, onConnect }: Props) {
  const [endpoint, setEndpoint] = useState({ url: '', apiKey: '' });
  const [isListing, setIsListing] = useState(false);
  const [error, setError] = useState<string | null>(null);

  function edit(changes: Partial<typeof endpoint>) {
    if (isListing) return;
    setEndpoint({ ...endpoint, ...changes });
    setError(null);
    onConnect(null);
  }

  async function list(event: FormEvent) {
    event.preventDefault();
    if (isListing) return;
    setIsListing(true);
    const answer = await listEndpointModels(endpoint).catch(() => ({ error: SERVER_LOST }));
    setIsListing(false);
    setError('error' in answer ? answer.error : null);
    onConnect('value' in answer ? { endpoint, ...answer.value } : null);
  }

  function skipList() {
    setError(null);
    onConnect({ endpoint, models: [], engine: null });
  }

  return (
    <form className="space-y-3" onSubmit={list}>
      <div className="grid items-start gap-3 sm:grid-cols-[3fr_2fr_auto]">
        <TextField label="Endpoint URL" hint={hint} value={endpoint.url} onChange={(url) => edit({ url })} />
        <TextField
          label="API key"
          type="password"
          placeholder="optional"
          hint="Never stored or put in a link."
          value={endpoint.apiKey}
          onChange={(apiKey) => edit({ apiKey })}
        />
        <Button type="submit" className="w-24 sm:mt-5" disabled={endpoint.url.trim() === ''}>
          {isListing ? 'Listing…' : 'List models'}
        </Button>
      </div>
      {error && (
        <div>
          <Notice tone="error">{error}</Notice>
          <Button look="quiet" className="mt-1" onClick={skipList}>
            It has no model list: type the name
          </Button>
        </div>
      )}
    </form>
  );
}
