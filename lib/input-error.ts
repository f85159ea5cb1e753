/** A fault in what the user gave us. Its message names the cause and is safe to show as it is. */
export class InputError extends Error {
  override name = 'InputError';
}
