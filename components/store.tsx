'use client';

import {
  type ComponentType,
  type Context,
  createContext,
  memo,
  type ReactNode,
  startTransition,
  useContext,
  useDeferredValue,
  useEffect,
  useMemo,
  useState,
} from 'react';
import { createStore, type StoreApi, useStore } from 'zustand';
import { type Money, moneyIn } from '@/lib/base/money';
import type { Precision } from '@/lib/catalog/precision';
import type { Curve } from '@/lib/catalog/schema';
import type { LoadedLink } from '@/lib/link/opening';
import { precisionOf } from '@/lib/options/precision';
import { type Plan, plan } from '@/lib/plan/plan';
import { withEntry } from '@/lib/scenario/edit';
import type { Scenario } from '@/lib/scenario/schema';
import { fetchCurves } from './fetch-curves';
import { PlanContext } from './plan-context';
import { FieldScope, type Scope } from './ui/field-scope';

/** Inputs only. Results are derived. */
interface ScenarioState {
  scenario: Scenario;
  /** The latest scenario whose curves have arrived: the one that the results show. */
  answered: Scenario;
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
  open(link: LoadedLink): void;
  reportField: Scope['report'];
}

function createScenarioStore(initial: LoadedLink): StoreApi<ScenarioState> {
  const loading = new Set<string>();
  return createStore<ScenarioState>((set, get) => {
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
}

const StoreContext = createContext<StoreApi<ScenarioState> | null>(null);

function useProvided<Value>(context: Context<Value | null>): Value {
  const value = useContext(context);
  if (!value) throw new Error('This component needs a ScenarioProvider above it.');
  return value;
}

export function useScenarioState<Value>(select: (state: ScenarioState) => Value): Value {
  return useStore(useProvided(StoreContext), select);
}

export const useScenario = (): Scenario => useScenarioState((state) => state.scenario);
/** Renders again only when this part changes, and so not while a slider moves another. */
export const useScenarioPart = <Key extends keyof Scenario>(key: Key): Scenario[Key] =>
  useScenarioState((state) => state.scenario[key]);
export const useUpdate = (): ScenarioState['update'] => useScenarioState((state) => state.update);
export const useReplace = (): ScenarioState['replace'] => useScenarioState((state) => state.replace);
export const usePinned = (): Scenario | null => useScenarioState((state) => state.pinned);
/** It may be behind the inputs, so nothing that the user records or runs should come from it. */
export const usePlan = (): Plan => useProvided(PlanContext);
export const useMoney = (): Money => moneyIn(usePlan().scenario.currency);

/** The precision that the inputs ask for, or else their model's default. */
export const usePrecision = (): Precision =>
  useScenarioState(({ scenario, curvesByModel }) => precisionOf(scenario, curvesByModel[scenario.model] ?? []));

/** The scenario as a plan would have it, with its precision settled, and never behind the inputs. */
export const useInputs = (): Plan['scenario'] => ({ ...useScenario(), precision: usePrecision() });

/** The published curves behind `usePlan()`. */
export const usePublishedCurves = (): readonly Curve[] => usePlan().published;

const isLoading = ({ answered, scenario }: ScenarioState): boolean => answered !== scenario;

/** The chosen model's curves have not arrived. */
export const useIsLoading = (): boolean => useScenarioState(isLoading);

/** The results no longer answer what the fields say. */
export const useIsStale = (): boolean =>
  useScenarioState((state) => isLoading(state) || Object.keys(state.invalidFields).length > 0);

export function ScenarioProvider({ link, children }: { link: LoadedLink; children: ReactNode }) {
  const [store] = useState(() => createScenarioStore(link));
  // Deferred, so that a control shows its own change before the plan is worked out.
  const answered = useDeferredValue(useStore(store, (state) => state.answered));
  const published = useStore(store, (state) => state.curvesByModel[answered.model]);
  const revision = useStore(store, (state) => state.revision);
  const result = useMemo(() => plan(answered, published ?? []), [answered, published]);
  const scope = useMemo(() => ({ revision, report: store.getState().reportField }), [revision, store]);
  return (
    <StoreContext value={store}>
      <PlanContext value={result}>
        <FieldScope value={scope}>{children}</FieldScope>
      </PlanContext>
    </StoreContext>
  );
}

const SETTLE_MS = 120;

/** Unless `isLive`, its children see a new plan once the inputs pause. That keeps them from slowing a dragged slider. */
export function Settled({ isLive = false, children }: { isLive?: boolean; children: ReactNode }) {
  const latest = usePlan();
  const [settled, setSettled] = useState(latest);
  if (isLive && settled !== latest) setSettled(latest);
  useEffect(() => {
    const timer = setTimeout(() => startTransition(() => setSettled(latest)), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [latest]);
  return <PlanContext value={settled}>{children}</PlanContext>;
}

/** The same for one part of a view that does follow every move. */
export const settled = (Part: ComponentType) =>
  memo(() => (
    <Settled>
      <Part />
    </Settled>
  ));
