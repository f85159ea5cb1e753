import { useMemo, useState } from 'react';
import { withEntry } from '@/lib/scenario/edit';
import type { Scope } from './field-scope';

/** For a form with its own submit button: give `scope` to a `<FieldScope>`, and hold the button while not `isValid`. */
export function useFormScope(): { scope: Scope; isValid: boolean } {
  const [invalid, setInvalid] = useState<Record<string, string>>({});
  const scope = useMemo<Scope>(
    () => ({ revision: 0, report: (id, label) => setInvalid((known) => withEntry(known, id, label)) }),
    [],
  );
  return { scope, isValid: Object.keys(invalid).length === 0 };
}
