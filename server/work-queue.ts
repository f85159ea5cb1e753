import { setTimeout as sleep } from 'node:timers/promises';

export class QueueFullError extends Error {}

/** Before each job, and long enough to answer the requests that came with it or during the last. */
const REST_MS = 100;

/** For jobs that hold the event loop: runs them one at a time, and throws at once when `maxJobs` are in hand. */
export function createWorkQueue(maxJobs: number) {
  let jobs = 0;
  let turn: Promise<unknown> = Promise.resolve();
  return <Result>(job: () => Promise<Result>): Promise<Result> => {
    if (jobs >= maxJobs) throw new QueueFullError();
    jobs++;
    const result = turn
      .then(() => sleep(REST_MS))
      .then(job)
      .finally(() => jobs--);
    turn = Promise.allSettled([result]);
    return result;
  };
}
