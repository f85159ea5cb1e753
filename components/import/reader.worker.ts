import { type Outcome, readAny } from '@/lib/import/read-any';
import type { LogMapping } from '@/lib/import/traffic/columns';

export interface Job {
  file: File;
  mapping: LogMapping | null;
}

export type Report = { percent: number } | { outcome: Outcome };

const report = (message: Report) => postMessage(message);

addEventListener('message', async ({ data: { file, mapping } }: MessageEvent<Job>) => {
  let percent = 0;
  try {
    const outcome = await readAny(file, mapping, (share) => {
      if (Math.floor(share * 100) === percent) return;
      percent = Math.floor(share * 100);
      report({ percent });
    });
    report({ outcome });
  } catch (error) {
    const reason = `the browser could not read it (${String(error)}). If it is a folder, drop the files in it`;
    report({ outcome: { kind: 'refused', reason } });
  }
});
