'use client';

import { createContext, type ReactNode, useContext, useDeferredValue, useMemo, useState } from 'react';
import { createStore, type StoreApi, useStore } from 'zustand';
import { oncePer } from '@/lib/base/cache';
import { dayAt } from '@/lib/base/day';
import { type Money, moneyIn } from '@/lib/base/money';
import type { Precision } from '@/lib/catalog/precision';
import type { Curve } from '@/lib/catalog/schema';
import type { LoadedLink } from '@/lib/link/opening';
import { precisionOf } from '@/lib/options/precision';
import { type Plan, plan } from '@/lib/plan/plan';
import { withEntry } from '@/lib/scenario/edit';
import type { Scenario } from '@/lib/scenario/schema';
import { fetchCurves } from './fetch-curves';
import { SettledPlan, usePlanIfAny } from './plan-context';
import { FieldScope, type Scope } from './ui/field-scope';

/** Inputs only. Results are derived. */
interface ScenarioState {
  scenario: Scenario;
  /** The latest scenario whose curves have arrived: the one that the results show. */
  answered: Scenario;
  /** The same once the inputs have paused, and null until then. */
  settled: Scenario | null;
  /** A scenario to compare with. Its curves have arrived. */
  pinned: Scenario | null;
  curvesByModel: LoadedLink['curvesByModel'];
  /** The date of the data behind the link that was last opened. */
  benchmarksDate: string;
  isFromOlderMethod: boolean;
  /** Whether anything changed since then. */
  isEdited: boolean;
  loadError: string | null;
  /** The label of each field that holds text that is not a usable value, by its id. */
  invalidFields: Record<string, string>;
  /** Counts replacements, so that fields can drop half-typed text. */
  revision: number;
  update(change: (scenario: Scenario) => Scenario): void;
  /** For a preset or a file. */
  replace(scenario: Scenario): void;
  pin(scenario: Scenario | null): void;
  /** Pins the inputs as they are now. */
  pinInputs(): void;
  open(link: LoadedLink): void;
  reportField: Scope['report'];
}

const SETTLE_MS = 120;

/** The scenario as a plan would have it: with the precision that it asks for, or else its model's default. */
export const withPrecision = (scenario: Scenario, curvesByModel: ScenarioState['curvesByModel']): Plan['scenario'] => ({
  ...scenario,
  precision: precisionOf(scenario, curvesByModel[scenario.model] ?? []),
});

function createScenarioStore(initial: LoadedLink): StoreApi<ScenarioState> {
  const loading = new Set<string>();
  const store = createStore<ScenarioState>((set, get) => {
    async function load(model: string) {
      loading.add(model);
      try {
        const loaded = await fetchCurves(model);
        set(({ curvesByModel }) => ({ curvesByModel: { ...curvesByModel, [model]: loaded } }));
        show(get().scenario);
      } catch (error) {
        if (get().scenario.model === model) set({ loadError: (error as Error).message });
      } finally {
        loading.delete(model);
      }
    }

    function show(scenario: Scenario) {
      const isReady = scenario.model in get().curvesByModel;
      set({ scenario, answered: isReady ? scenario : get().answered, loadError: null });
      if (!isReady && !loading.has(scenario.model)) load(scenario.model);
    }

    function edit(scenario: Scenario) {
      show(scenario);
      set({ isEdited: true });
    }

    return {
      ...initial,
      answered: initial.scenario,
      settled: initial.scenario,
      isEdited: false,
      loadError: null,
      invalidFields: {},
      revision: 0,
      update: (change) => edit(change(get().scenario)),
      replace(scenario) {
        set(({ revision }) => ({ revision: revision + 1 }));
        edit(scenario);
      },
      pin: (pinned) => set({ pinned, isEdited: true }),
      pinInputs: () => get().pin(withPrecision(get().scenario, get().curvesByModel)),
      open: (link) =>
        set(({ curvesByModel, revision }) => ({
          ...link,
          answered: link.scenario,
          curvesByModel: { ...link.curvesByModel, ...curvesByModel },
          isEdited: false,
          loadError: null,
          revision: revision + 1,
        })),
      reportField: (id, label) => set(({ invalidFields }) => ({ invalidFields: withEntry(invalidFields, id, label) })),
    };
  });
  let pause: ReturnType<typeof setTimeout> | undefined;
  store.subscribe(({ answered }, before) => {
    if (answered === before.answered) return;
    store.setState({ settled: null });
    clearTimeout(pause);
    pause = setTimeout(() => store.setState({ settled: answered }), SETTLE_MS);
  });
  return store;
}

const StoreContext = createContext<StoreApi<ScenarioState> | null>(null);

function provided<Value>(value: Value | null): Value {
  if (!value) throw new Error('This component needs a ScenarioProvider above it.');
  return value;
}

export function useScenarioState<Value>(select: (state: ScenarioState) => Value): Value {
  return useStore(provided(useContext(StoreContext)), select);
}

export const useScenario = (): Scenario => useScenarioState((state) => state.scenario);
/** Renders again only when this part changes, and so not while a slider moves another. */
export const useScenarioPart = <Key extends keyof Scenario>(key: Key): Scenario[Key] =>
  useScenarioState((state) => state.scenario[key]);
export const useUpdate = (): ScenarioState['update'] => useScenarioState((state) => state.update);
export const useReplace = (): ScenarioState['replace'] => useScenarioState((state) => state.replace);
export const usePinned = (): Scenario | null => useScenarioState((state) => state.pinned);
/** It may be behind the inputs, so nothing that the user records or runs should come from it. */
export const usePlan = (): Plan => provided(usePlanIfAny());
export const useMoney = (): Money => moneyIn(usePlan().scenario.currency);

export const usePrecision = (): Precision =>
  useScenarioState(({ scenario, curvesByModel }) => withPrecision(scenario, curvesByModel).precision);

/** Never behind the inputs, as a plan's scenario may be. */
export const useInputs = (): Plan['scenario'] =>
  withPrecision(
    useScenario(),
    useScenarioState((state) => state.curvesByModel),
  );

/** The published curves behind `usePlan()`. */
export const usePublishedCurves = (): readonly Curve[] => usePlan().published;

const isLoading = ({ answered, scenario }: ScenarioState): boolean => answered !== scenario;

/** The chosen model's curves have not arrived. */
export const useIsLoading = (): boolean => useScenarioState(isLoading);

/** The results no longer answer what the fields say. */
export const useIsStale = (): boolean =>
  useScenarioState((state) => isLoading(state) || Object.keys(state.invalidFields).length > 0);

/** The live and the settled parts of the page share a scenario's plan, and all that is worked out from it. */
const planOnce = oncePer((scenario: Scenario, published: readonly Curve[]) =>
  plan(scenario, published, dayAt(Date.now())),
);

/** Null unless wanted. It is deferred, so that a control shows its own change before the plan is worked out. */
export function useLivePlan(isWanted: boolean): Plan | null {
  const scenario = useDeferredValue(useScenarioState(({ answered }) => (isWanted ? answered : null)));
  const curvesByModel = useScenarioState((state) => state.curvesByModel);
  return scenario && planOnce(scenario, curvesByModel[scenario.model] ?? []);
}

/** A move that interrupts the redraw calls it off. React would otherwise start it again after every move. */
function useSettledPlan(): Plan {
  const store = provided(useContext(StoreContext));
  const settled = useDeferredValue(useStore(store, (state) => state.settled));
  const [shown, setShown] = useState(store.getState().answered);
  if (settled && settled !== shown) setShown(settled);
  return planOnce(shown, useStore(store, (state) => state.curvesByModel[shown.model]) ?? []);
}

function DerivedProviders({ children }: { children: ReactNode }) {
  const revision = useScenarioState((state) => state.revision);
  const report = useScenarioState((state) => state.reportField);
  const scope = useMemo(() => ({ revision, report }), [revision, report]);
  return (
    <SettledPlan value={useSettledPlan()}>
      <FieldScope value={scope}>{children}</FieldScope>
    </SettledPlan>
  );
}

export function ScenarioProvider({ link, children }: { link: LoadedLink; children: ReactNode }) {
  const [store] = useState(() => createScenarioStore(link));
  return (
    <StoreContext value={store}>
      <DerivedProviders>{children}</DerivedProviders>
    </StoreContext>
  );
}
