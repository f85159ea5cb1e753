/** The lines of one reply stand close together, so memory need not grow with the log. */
const REMEMBERED = 10_000;
const MAX_REPLY_MS = 30 * 60_000;

export interface Reply {
  inputTokens: number;
  outputTokens: number;
  timeMs: number;
}

/** Finds a reply that an earlier line has already counted. */
export class RecentReplies {
  private newer = new Map<unknown, Reply>();
  private older = new Map<unknown, Reply>();
  private latest: Reply | undefined;

  /** Ids can be reused, so the input and the time must agree too. A reply that is new is remembered. */
  earlierLineOf(id: unknown, reply: Reply): Reply | undefined {
    const known = this.newer.get(id) ?? this.older.get(id);
    if (known?.inputTokens === reply.inputTokens) {
      // An agent restates its last reply when its user comes back, however much later.
      const isRestated = known === this.latest && known.outputTokens === reply.outputTokens;
      if (isRestated || Math.abs(reply.timeMs - known.timeMs) <= MAX_REPLY_MS) return known;
    }
    this.latest = reply;
    if (this.newer.size >= REMEMBERED) [this.older, this.newer] = [this.newer, new Map()];
    this.newer.set(id, reply);
    return undefined;
  }
}
