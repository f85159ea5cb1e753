// Links in the wild depend on every byte of this file. Never edit it: add a version instead.

/** What version 3 adds to the dictionary: its new fields and defaults. */
export const DICTIONARY_ADDITIONS = [
  '"fleet":{"hostMemoryGbPerGpu":},"speculation":{"acceptance":0.},"thirdPartyDraft":true',
  '"scenario":{"allow":{"cpuOffload":true,"speculativeCurves":true},"',
].join('');
