'use client';

import { lazy, Suspense, useEffect } from 'react';
import type { WidgetProps } from './widget-view';

// The server has drawn the answer, and most readers of a post only read it. So the planner and the catalogue load
// when a reader reaches for the widget. Until then React leaves the server's HTML as it is.

const REACHES = ['pointermove', 'pointerdown', 'focusin', 'input'];

/** What was entered while the code was on its way. */
const earlyEdits = new Map<HTMLInputElement, Pick<HTMLInputElement, 'value' | 'checked'>>();

function noteEdit({ target }: Event): void {
  if (target instanceof HTMLInputElement) earlyEdits.set(target, { value: target.value, checked: target.checked });
}

/** React hears an event only if the value differs from the last one that it saw a script set. */
function replayEdits(): void {
  window.removeEventListener('input', noteEdit, true);
  for (const [input, { value, checked }] of earlyEdits) {
    if (input.type === 'checkbox') {
      input.checked = !checked;
      input.click();
    } else {
      input.value = '';
      Reflect.set(HTMLInputElement.prototype, 'value', value, input);
      input.dispatchEvent(new Event('input', { bubbles: true }));
    }
  }
  earlyEdits.clear();
}

function untilWanted(): Promise<unknown> | null {
  // The server cannot draw a link that is in the fragment.
  if (typeof window === 'undefined' || window.location.hash) return null;
  window.addEventListener('input', noteEdit, true);
  return new Promise((wake) => {
    for (const type of REACHES) window.addEventListener(type, wake, { once: true, capture: true });
  });
}

const WidgetView = lazy(async () => {
  await untilWanted();
  return { default: (await import('./widget-view')).WidgetView };
});

function EarlyEdits() {
  useEffect(replayEdits, []);
  return null;
}

export function SleepingWidget(props: WidgetProps) {
  return (
    <Suspense>
      <WidgetView {...props} />
      <EarlyEdits />
    </Suspense>
  );
}
