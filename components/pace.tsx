import { type ComponentProps, type ComponentType, memo, type ReactNode, use, useEffect, useRef, useState } from 'react';
import { LivePlan, PlanSource, SettledPlan } from './plan-context';
import { useLivePlan, usePlan } from './store';

// The page shows a new plan once the inputs pause, which keeps a dragged slider smooth. These parts do not wait.

/** While `isOn`, its children follow every move of an input. */
export function Live({ isOn = true, children }: { isOn?: boolean; children: ReactNode }) {
  const plan = useLivePlan(isOn);
  return (
    <LivePlan value={plan}>
      <PlanSource value={plan ? LivePlan : SettledPlan}>{children}</PlanSource>
    </LivePlan>
  );
}

/** A box that is live while it is on screen. */
export function LiveInSight({ children, ...box }: ComponentProps<'div'>) {
  const ref = useRef<HTMLDivElement>(null);
  const [isInSight, setIsInSight] = useState(true);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setIsInSight(entries.at(-1)?.isIntersecting ?? true));
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={ref} {...box}>
      <Live isOn={isInSight}>{children}</Live>
    </div>
  );
}

/** Whether the settled parts of a live view still show an earlier plan. */
export const useIsCatchingUp = (): boolean => usePlan() !== use(SettledPlan);

/** A costly part of a live view, which waits for the pause after all. */
export const settled = (Part: ComponentType) =>
  memo(() => (
    <PlanSource value={SettledPlan}>
      <Part />
    </PlanSource>
  ));
