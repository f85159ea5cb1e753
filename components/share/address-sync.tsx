import { useEffect, useEffectEvent, useState } from 'react';
import { tokenIn } from '@/lib/link/address';
import { tokenFor } from '@/lib/link/link';
import { titleOf } from '@/lib/wording/summary';
import { usePinned, usePlan, useScenarioState, withPrecision } from '../store';
import { createAddressHistory, setEntry, tokenAtLoad } from './address-history';

function Title() {
  const title = `${titleOf(usePlan())} · Tokenbill`;
  useEffect(() => {
    document.title = title;
  }, [title]);
  return null;
}

/** Keeps the address bar and the scenario in step, both ways. */
export function AddressSync() {
  const answered = useScenarioState((state) => state.answered);
  const pinned = usePinned();
  const isEdited = useScenarioState((state) => state.isEdited);
  const hasTravelled = useScenarioState((state) => state.revision > 0);
  const curvesByModel = useScenarioState((state) => state.curvesByModel);
  const open = useScenarioState((state) => state.open);
  const [history] = useState(createAddressHistory);
  const [cameByLink] = useState(() => tokenIn(window.location.href) !== null);

  // A link stays as it was sent, with its date, until its scenario changes.
  useEffect(() => {
    if (!isEdited && tokenIn(window.location.href) !== null) return;
    history.write(() => tokenFor(withPrecision(answered, curvesByModel), pinned));
  }, [history, answered, curvesByModel, pinned, isEdited]);

  const onTravel = useEffectEvent(async () => {
    if (!history.noteTravel()) return;
    const address = window.location.href;
    const opening = await import('./open-address')
      .then(({ openAddress }) => openAddress(address, curvesByModel))
      .catch(() => null);
    if (tokenIn(window.location.href) !== tokenIn(address)) return;
    // Loading the page afresh shows whatever went wrong.
    if (opening?.state === 'open') open(opening.link);
    else window.location.reload();
  });

  useEffect(() => {
    setEntry('replaceState', window.location.href);
    // This code loads late, so a step may have been taken already.
    if (tokenIn(window.location.href) !== tokenAtLoad()) onTravel();

    const listeners = new AbortController();
    const options = { signal: listeners.signal, capture: true };
    window.addEventListener('pointerdown', history.beginGesture, options);
    window.addEventListener('focusin', history.beginGesture, options);
    window.addEventListener('popstate', () => onTravel(), options);
    return () => listeners.abort();
  }, [history]);

  return (cameByLink || isEdited || hasTravelled) && <Title />;
}
