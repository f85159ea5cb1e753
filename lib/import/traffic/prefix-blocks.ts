const SLOTS = 2 ** 28;

/** Traces number their blocks from 0, and those ids get a slot each. Real hashes are folded in with FNV-1a. */
function slotOf(id: unknown): number {
  if (typeof id === 'number' && Number.isInteger(id) && id >= 0 && id < SLOTS) return id;
  let hash = 0x811c9dc5;
  for (const char of typeof id === 'object' ? JSON.stringify(id) : String(id)) {
    hash = Math.imul(hash ^ char.charCodeAt(0), 0x01000193);
  }
  return (hash >>> 0) % SLOTS;
}

/** An unlimited prefix cache over a trace's block hashes, at one bit a block. */
export class PrefixBlocks {
  private readonly seen = new Uint8Array(SLOTS / 8);

  /** How many of a request's input tokens lie in leading blocks that came before. */
  reusedTokens(blockIds: readonly unknown[], inputTokens: number): number {
    let hits = 0;
    for (const [index, id] of blockIds.entries()) {
      const slot = slotOf(id);
      const [byte, bit] = [this.seen[slot >> 3] ?? 0, 1 << (slot & 7)];
      if (byte & bit && hits === index) hits++;
      this.seen[slot >> 3] = byte | bit;
    }
    if (hits === 0) return 0;
    // Blocks are a power of two long (512 in Mooncake's traces), and the last may be part full.
    const blockTokens = 2 ** Math.ceil(Math.log2(inputTokens / blockIds.length));
    return Math.min(inputTokens, hits * blockTokens);
  }
}
