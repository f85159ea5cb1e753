import { createContext, useContext } from 'react';

/** `TOKENBILL_PUBLIC_URL`, where it is set. */
export const PublicUrl = createContext<string | null>(null);

/** The origin for addresses that leave this browser. Not for a component that the server renders. */
export const usePublicOrigin = (): string => useContext(PublicUrl) ?? window.location.origin;
