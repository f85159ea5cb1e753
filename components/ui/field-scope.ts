import { createContext } from 'react';

export interface Scope {
  /** When this changes, fields drop what was half typed. */
  revision: number;
  /** A field gives its label while its text is bad, and null once it is mended or gone. */
  report(fieldId: string, label: string | null): void;
}

/** Who hears of a bad value. A form that is not part of the scenario provides its own. */
export const FieldScope = createContext<Scope>({ revision: 0, report() {} });
