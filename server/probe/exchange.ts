import type { Dispatcher } from 'undici';

export interface Receiver {
  onStatus(status: number): void;
  /** Throwing ends the exchange with that error. */
  onData(part: Buffer): void;
}

/**
 * One request, until its reply ends. Bytes go to the receiver as they leave the socket: a stream in between would cost
 * more than all the parsing, and blur their times. An abort rejects at once, even while connecting.
 */
export function exchange(
  pool: Dispatcher,
  request: Dispatcher.DispatchOptions,
  receiver: Receiver,
  signal: AbortSignal,
): Promise<void> {
  let abort = () => {};
  return new Promise<void>((resolve, reject) => {
    signal.throwIfAborted();
    let running: Dispatcher.DispatchController | undefined;
    abort = () => {
      reject(signal.reason);
      running?.abort(signal.reason);
    };
    signal.addEventListener('abort', abort);
    pool.dispatch(request, {
      onRequestStart(controller) {
        running = controller;
        if (signal.aborted) abort();
      },
      onResponseStart: (_, status) => receiver.onStatus(status),
      onResponseData(controller, part) {
        try {
          receiver.onData(part);
        } catch (error) {
          controller.abort(error as Error);
        }
      },
      onResponseEnd: () => resolve(),
      onResponseError: (_, error) => reject(error),
    });
  }).finally(() => signal.removeEventListener('abort', abort));
}
