/** A fault in what the user gave us. Its message names the cause and is safe to show as it is. */
export class InputError extends Error {
  override name = 'InputError';
}

/** The message of a fault in the input. Any other error is a bug, and is thrown on. */
export function inputFault(error: unknown): string {
  if (error instanceof InputError) return error.message;
  throw error;
}

/** For a look ahead at input whose faults are reported later, when it is read. */
export function orNull<Value>(read: () => Value): Value | null {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}
