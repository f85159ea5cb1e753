import { type FormEvent, useState } from 'react';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';
import { SelectField } from '../ui/select-field';
import { listEndpointModels, SERVER_LOST } from './actions';
import { chooseModel, connect, editDraft, useDraft } from './draft';
import { probeSecret } from './secret';
import { TextField } from './text-field';

export function EndpointForm({ hint }: { hint: string }) {
  const endpoint = useDraft((draft) => draft.endpoint);
  const [isListing, setIsListing] = useState(false);
  const [error, setError] = useState<string | null>(null);

  function edit(changes: Partial<typeof endpoint>) {
    if (isListing) return;
    editDraft('endpoint', changes);
    setError(null);
    connect(null);
  }

  async function list(event: FormEvent) {
    event.preventDefault();
    if (isListing) return;
    setIsListing(true);
    const answer = await listEndpointModels(probeSecret(), endpoint).catch(() => ({ error: SERVER_LOST }));
    setIsListing(false);
    setError('error' in answer ? answer.error : null);
    connect('value' in answer ? answer.value : null);
  }

  function skipList() {
    setError(null);
    connect({ models: [], engine: null });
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

export function ServedModelField() {
  const model = useDraft((draft) => draft.model);
  const models = useDraft((draft) => draft.served?.models) ?? [];
  if (models.length === 0) return <TextField label="Model served" value={model} onChange={chooseModel} />;
  const choices = models.map((id) => ({ id, name: id }));
  return <SelectField label="Model served" value={model} choices={choices} onChange={chooseModel} />;
}
