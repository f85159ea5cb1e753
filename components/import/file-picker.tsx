import { useRef, useState } from 'react';
import { Button } from '../ui/button';

export function FilePicker({ onFiles }: { onFiles(files: File[]): void }) {
  const input = useRef<HTMLInputElement>(null);
  const pastes = useRef(0);
  const [text, setText] = useState('');

  function readText() {
    onFiles([new File([text], `Pasted text ${++pastes.current}`)]);
    setText('');
  }

  return (
    <div className="grid grid-cols-1 gap-3 md:grid-cols-2">
      <div className="flex flex-col items-start justify-between gap-2 rounded-md border border-dashed border-edge p-3 text-xs">
        <p>
          <strong className="font-medium">Drop files anywhere on the page.</strong>{' '}
          <span className="text-muted">
            Results of vLLM, SGLang, trtllm-bench, GuideLLM, AIPerf, GenAI-Perf, LLMPerf, EvalScope, inference-perf or a
            probe; request logs or your provider's usage export; or one or two /metrics texts. They are read in your
            browser and never uploaded.
          </span>
        </p>
        <Button onClick={() => input.current?.click()}>Choose files</Button>
        <input
          ref={input}
          type="file"
          multiple
          hidden
          onChange={({ target }) => {
            onFiles([...(target.files ?? [])]);
            target.value = '';
          }}
        />
      </div>
      <div className="flex flex-col items-start gap-2">
        <textarea
          aria-label="Text to import"
          placeholder="Or paste console output, or a table with Concurrency and Output tok/s"
          spellCheck={false}
          className="control h-auto min-h-20 flex-1 py-1.5"
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <Button disabled={!text.trim()} onClick={readText}>
          Read the text
        </Button>
      </div>
    </div>
  );
}
