import { setTimeout as sleep } from 'node:timers/promises';

export class QueueFullError extends Error {}

/**
 * For jobs that hold the event loop: runs them one at a time, and throws at once when `maxJobs` are in hand. It rests
 * before each, to answer the requests that came with it or during the last.
 */
export function createWorkQueue(maxJobs: number, restMs = 100) {
  let jobs = 0;
  let turn: Promise<unknown> = Promise.resolve();
  return <Result>(job: () => Promise<Result>): Promise<Result> => {
    if (jobs >= maxJobs) throw new QueueFullError();
    jobs++;
    const result = turn
      .then(() => sleep(restMs))
      .then(job)
      .finally(() => jobs--);
    turn = Promise.allSettled([result]);
    return result;
  };
}
