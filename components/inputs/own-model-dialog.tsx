import { type DragEvent, useEffect, useId, useMemo, useRef, useState } from 'react';
import { formatCount, formatNumber } from '@/lib/base/format';
import { inputFault } from '@/lib/base/input-error';
import { decodeText } from '@/lib/base/text';
import { precisionName } from '@/lib/catalog/precision';
import { MAX_CONFIG_BYTES, type ModelConfigReading, readModelConfig } from '@/lib/import/model-config/read-config';
import { curvesDisplacedBy, withOwnModel } from '@/lib/import/model-config/to-scenario';
import { useScenario, useUpdate } from '../store';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Field, noteIdOf } from '../ui/field';
import { Notice } from '../ui/notice';

function tryReading(text: string): { reading?: ModelConfigReading; fault?: string } {
  if (!text.trim()) return {};
  try {
    return { reading: readModelConfig(text) };
  } catch (error) {
    const fault = inputFault(error);
    return { fault: `${fault.charAt(0).toUpperCase()}${fault.slice(1)}.` };
  }
}

function Reading({ reading }: { reading: ModelConfigReading }) {
  const { name, totalParamsB, activeParamsB, layers, maxContextTokens, defaultPrecision } = reading.model;
  const displaced = curvesDisplacedBy(reading, useScenario()).length;
  return (
    <>
      <p className="wrap-anywhere">
        <strong className="font-semibold">{name}</strong>: {formatNumber(totalParamsB)}B parameters
        {activeParamsB < totalParamsB && `, ${formatNumber(activeParamsB)}B active`}, {formatCount(layers, 'layer')}, a
        context of {formatNumber(maxContextTokens)} tokens, {precisionName(defaultPrecision)}.
      </p>
      <Notice>{reading.notes.join('\n')}</Notice>
      {displaced > 0 && (
        <Notice tone="warning">
          This replaces your earlier custom model, and removes the {formatCount(displaced, 'curve')} measured on it.
        </Notice>
      )}
    </>
  );
}

export function OwnModelDialog({ onClose }: { onClose(): void }) {
  const id = useId();
  const update = useUpdate();
  const [text, setText] = useState('');
  const [fileFault, setFileFault] = useState<string | null>(null);
  const { reading, fault } = useMemo(() => (fileFault ? { fault: fileFault } : tryReading(text)), [text, fileFault]);
  const box = useRef<HTMLTextAreaElement>(null);
  // Opening the dialog moves focus, so `autoFocus` would come too early.
  useEffect(() => box.current?.focus(), []);

  function show(newText: string) {
    setText(newText);
    setFileFault(null);
  }

  async function open(file: File | undefined) {
    if (!file) return;
    if (file.size > MAX_CONFIG_BYTES) {
      return setFileFault(`${file.name} is over ${MAX_CONFIG_BYTES / 1e6} MB, too large for a config.json.`);
    }
    const bytes = await file.arrayBuffer().catch(() => null);
    if (bytes) show(decodeText(new Uint8Array(bytes)));
    else setFileFault(`${file.name} could not be read. Is it a folder?`);
  }

  function drop(event: DragEvent) {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    open(file);
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: dropping is a shortcut for the file field inside
    <div className="contents" onDragOver={(event) => event.preventDefault()} onDrop={drop}>
      <Dialog title="Your own model" onClose={onClose}>
        <Field
          id={id}
          label="Paste or drop its Hugging Face config.json"
          hint="It is read in your browser, and only the model's name and sizes are kept."
          error={fault}
        >
          <textarea
            id={id}
            ref={box}
            className="control h-44 py-2 font-mono sm:text-xs"
            spellCheck={false}
            value={text}
            aria-invalid={Boolean(fault)}
            aria-describedby={noteIdOf(id)}
            onChange={({ target }) => show(target.value)}
          />
        </Field>
        <div role="status" className="space-y-2">
          {reading && <Reading reading={reading} />}
        </div>
        <form
          method="dialog"
          className="flex flex-wrap items-center justify-between gap-3"
          onSubmit={() => reading && update((scenario) => withOwnModel(scenario, reading))}
        >
          <input
            type="file"
            aria-label="Choose a config.json"
            accept=".json,application/json"
            className="max-w-full text-xs file:mr-2 file:h-8 file:rounded-md file:border file:border-edge file:px-3 file:font-medium"
            onChange={({ target }) => open(target.files?.[0])}
          />
          <Button type="submit" look="primary" disabled={!reading}>
            Price this model
          </Button>
        </form>
      </Dialog>
    </div>
  );
}
