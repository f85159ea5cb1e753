/** Prompts of tens of thousands of tokens are not read in a second, and an agent's user does not wait on each one. */
export const AGENT_TTFT_MS = 5000;

export const AGENT_TURNS = { secondsBetweenTurns: 16.8, historyShare: 0.957 };

export const USE_IDS = ['chat', 'rag', 'coding-agent', 'light-coding-agent'] as const;
export type Use = (typeof USE_IDS)[number];

interface StartingFigures {
  name: string;
  /** An agent has no peak to mean of its own, because that follows from the size of the team. */
  traffic: { inputTokens: number; outputTokens: number; sharedPrefixShare: number; peakToMean?: number };
  requestsPerPersonPerDay: number;
  /** Only agents have these. */
  turns?: typeof AGENT_TURNS;
}

/** What people do with a model, as figures to start from. lib/wording/uses.ts says where each comes from. */
export const USES: Record<Use, StartingFigures> = {
  chat: {
    name: 'Chat',
    traffic: { inputTokens: 1155, outputTokens: 211, peakToMean: 3.5, sharedPrefixShare: 0 },
    requestsPerPersonPerDay: 20,
  },
  rag: {
    name: 'RAG',
    traffic: { inputTokens: 2944, outputTokens: 283, peakToMean: 3.5, sharedPrefixShare: 0.31 },
    requestsPerPersonPerDay: 10,
  },
  'coding-agent': {
    name: 'Coding agent',
    traffic: { inputTokens: 120_000, outputTokens: 500, sharedPrefixShare: 0 },
    requestsPerPersonPerDay: 150,
    turns: AGENT_TURNS,
  },
  'light-coding-agent': {
    name: 'Light coding',
    traffic: { inputTokens: 67_900, outputTokens: 528, sharedPrefixShare: 0 },
    requestsPerPersonPerDay: 29,
    turns: { ...AGENT_TURNS, historyShare: 0.857 },
  },
};

export const isAgent = (use: Use | null | undefined): boolean => Boolean(use && USES[use].turns);
