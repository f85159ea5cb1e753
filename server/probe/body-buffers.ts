/** Bodies of one level differ by a few bytes, so sizes are rounded up to fit them all. */
const SIZE_STEP_BYTES = 1024;

/**
 * Memory for request bodies, used over and over. A body is held until its reply ends, by when V8 counts it as old, and
 * would free it only in a full collection.
 */
export class BodyBuffers {
  private readonly spare: ArrayBufferLike[] = [];

  holding(text: string): Buffer {
    const bytes = Buffer.byteLength(text);
    let memory = this.spare.pop();
    if (!memory || memory.byteLength < bytes) {
      memory = new ArrayBuffer(Math.ceil(bytes / SIZE_STEP_BYTES) * SIZE_STEP_BYTES);
    }
    const body = Buffer.from(memory, 0, bytes);
    body.write(text);
    return body;
  }

  /** Only for a body that is known to have been sent in full. */
  release(body: Buffer): void {
    this.spare.push(body.buffer);
  }
}
