/** What people do with a model, as figures to start from. lib/wording/uses.ts says where each comes from. */
export const USES = {
  chat: {
    name: 'Chat',
    traffic: { inputTokens: 1155, outputTokens: 211, peakToMean: 3.5, sharedPrefixShare: 0 },
    people: { requestsPerDay: 20 },
  },
  rag: {
    name: 'RAG',
    traffic: { inputTokens: 2944, outputTokens: 283, peakToMean: 3.5, sharedPrefixShare: 0.31 },
    people: { requestsPerDay: 10 },
  },
  'coding-agent': {
    name: 'Coding agent',
    traffic: { inputTokens: 120_000, outputTokens: 500, sharedPrefixShare: 0 },
    people: { requestsPerDay: 150, shareAtPeak: 0.3, secondsBetweenTurns: 16.8, historyShare: 0.957 },
  },
};

export type Use = keyof typeof USES;

export const USE_IDS = Object.keys(USES) as Use[];

export const AGENT = USES['coding-agent'].people;
