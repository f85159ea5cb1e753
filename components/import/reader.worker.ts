import { type Answers, type Outcome, readAny } from '@/lib/import/read-any';

export interface Job {
  file: File;
  answers: Answers | null;
}

export type Report = { percent: number } | { outcome: Outcome };

const report = (message: Report) => postMessage(message);

addEventListener('message', async ({ data: { file, answers } }: MessageEvent<Job>) => {
  let percent = 0;
  try {
    const outcome = await readAny(file, answers, (share) => {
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
