import { setTimeout as sleep } from 'node:timers/promises';

export class QueueFullError extends Error {}

/** Long enough to accept, read and answer the requests that arrived during a job. */
const REST_MS = 25;

/** For jobs that hold the event loop: runs them one at a time, and throws at once when `maxJobs` are in hand. */
export function createWorkQueue(maxJobs: number) {
  let jobs = 0;
  let turn: Promise<unknown> = Promise.resolve();
  return <Result>(job: () => Promise<Result>): Promise<Result> => {
    if (jobs >= maxJobs) throw new QueueFullError();
    jobs++;
    const result = turn.then(job).finally(() => jobs--);
    turn = Promise.allSettled([result]).then(() => sleep(REST_MS));
    return result;
  };
}
