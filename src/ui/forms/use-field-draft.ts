import { zodResolver } from '@hookform/resolvers/zod';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { useController, useForm } from 'react-hook-form';
import { z } from 'zod';
import type { FieldView } from '../../edit/fields/form-view';
import { schemaOf } from '../../edit/fields/input-schema';
import type { Outcome, Refused } from '../../edit/outcome';
import { type FieldValue, isEmpty, type Pair } from '../../spec/input';
import { registerDraft } from '../../store/drafts';
import { takeBackBurst, useModelStore } from '../../store/model-store';
import { changesSettled, runChange } from '../../store/run-change';
import type { ChangeArgs } from '../../store/worker/protocol';
import { reportOutcome } from '../controls/toast';
import { problemsIn, type ValueProblem } from './editor-props';
import { useOtherClusters } from './other-clusters';
import type { FormState } from './use-form-view';

const pauseMs = 350;

export interface FieldDraft {
  readonly value: FieldValue;
  readonly problems: readonly ValueProblem[];
  readonly refusal: Refused | undefined;
  /** Typed text waits for a pause; a click does not. */
  readonly change: (value: FieldValue, how: 'typed' | 'chosen') => void;
  readonly commit: () => void;
  /** Does without the pause, after a paste. */
  readonly hurry: () => void;
  /** The focus goes to another of the field's controls. */
  readonly move: () => void;
  readonly leave: () => void;
  /** Gives up the draft, for the value in the model. */
  readonly discard: () => void;
  readonly reset: () => void;
}

/** What is typed into one control, up to Enter or until the focus moves. */
interface Entry {
  /** Names its steps in the history. */
  readonly burst: string;
  /** What the model held before it. */
  readonly over: string;
  isOver?: boolean;
}

let entries = 0;

interface Sync {
  /** `unsent` waits to be committed; `held` is invalid or was refused, and stays until it is changed. */
  draft: 'none' | 'unsent' | 'held';
  inFlight: number;
  /** Replies about an older model than this do not know of the last commit. */
  committedAt: number;
  /** What the model holds, or will when the commits in flight are through. */
  known: string;
  entry?: Entry;
  isTyping: boolean;
  isMounted: boolean;
  timer?: ReturnType<typeof setTimeout>;
}

const spell = (value: unknown): string => JSON.stringify(value);

/** Text on the way to another value, which must not yet take a key or an item away. */
function hasBlank(value: FieldValue): boolean {
  const items: readonly (string | Pair)[] = Array.isArray(value) ? value : [];
  return isEmpty(value) || items.some((item) => (typeof item === 'string' ? item : item.key) === '');
}

interface Held {
  readonly value: FieldValue;
  readonly refusal: Refused | undefined;
  /** What the model held, or was about to. The text is dropped once it holds something else. */
  readonly over: readonly (string | undefined)[];
}

/** Text that could not be taken, of the fields that are not on screen. */
const heldAway = new Map<string, Held>();

/** A field shows what was typed until the worker answers about a model that has it. */
export function useFieldDraft(field: FieldView, { address, revision }: FormState): FieldDraft {
  const schema = schemaOf(field);
  const home = spell([useModelStore((model) => model.id), address, field.id]);
  const [held] = useState(() =>
    heldAway.get(home)?.over.includes(spell(field.value)) ? heldAway.get(home) : undefined,
  );
  const form = useForm<{ value: FieldValue }>({
    defaultValues: { value: held ? held.value : field.value },
    resolver: zodResolver(z.object({ value: schema })),
  });
  const { field: control, fieldState } = useController({ control: form.control, name: 'value' });
  const [refusal, setRefusal] = useState(held?.refusal);
  const [, refresh] = useState({});
  const sync = useRef<Sync>({
    draft: held ? 'held' : 'none',
    inFlight: 0,
    committedAt: -1,
    known: '',
    isTyping: false,
    isMounted: true,
  });

  const part = (): ChangeArgs<'resetField'> => ({
    ...address,
    id: field.id,
    alsoIn: useOtherClusters.getState(),
  });

  function keepAway(refusal: Refused | undefined): void {
    if (sync.current.draft === 'held')
      heldAway.set(home, {
        value: form.getValues('value'),
        refusal,
        over: [spell(field.value), sync.current.entry?.over],
      });
  }

  /** A value that was passed on the way to a refused one was never meant. */
  async function takeBack(entry: Entry | undefined): Promise<void> {
    await changesSettled();
    if (entry) takeBackBurst(entry.burst);
    Object.assign(sync.current, { known: '', committedAt: useModelStore.getState().revision });
  }

  async function send(change: Promise<Outcome>, entry?: Entry): Promise<void> {
    const state = sync.current;
    state.inFlight++;
    const outcome = await change;
    state.inFlight--;
    if (outcome.ok || !state.isMounted) reportOutcome(outcome);
    if (!outcome.ok && state.inFlight === 0 && entry) takeBackBurst(entry.burst);
    if (!outcome.ok && outcome.isDeclined) discard();
    else if (!outcome.ok && state.draft === 'none' && state.inFlight === 0) {
      if (field.input.kind !== 'switch') state.draft = 'held';
      if (!state.isMounted) keepAway(outcome);
      setRefusal(outcome);
    }
    state.committedAt = useModelStore.getState().revision;
    if (!outcome.ok) state.known = '';
    refresh({});
  }

  function commit(): Promise<void> | undefined {
    const state = sync.current;
    clearTimeout(state.timer);
    if (state.draft !== 'unsent') return undefined;
    const { success, data: value } = schema.safeParse(form.getValues('value'));
    state.draft = success ? 'none' : 'held';
    if (!success || form.getFieldState('value').invalid) void form.trigger();
    if (!success) return takeBack(state.entry);
    if (spell(value) === state.known) return undefined;
    state.known = spell(value);
    const { entry } = state;
    return send(runChange('setField', { ...part(), value }, { burst: entry?.burst }), entry);
  }

  function finish(): void {
    void commit();
    if (sync.current.entry) sync.current.entry.isOver = true;
  }

  const commitsUnasked = (value: FieldValue): boolean => !field.deliberate && !hasBlank(value);

  function discard(): void {
    clearTimeout(sync.current.timer);
    Object.assign(sync.current, { draft: 'none', isTyping: false, entry: undefined });
    form.clearErrors();
    setRefusal(undefined);
    refresh({});
  }

  const flush = useEffectEvent(commit);
  const heldLabels = useEffectEvent(() => (sync.current.draft === 'held' ? [field.label] : []));
  const arrive = useEffectEvent(() => {
    heldAway.delete(home);
    if (held) void form.trigger();
  });
  const depart = useEffectEvent(() => {
    void commit();
    keepAway(refusal);
  });
  useEffect(() => {
    const state = sync.current;
    state.isMounted = true;
    arrive();
    const unregister = registerDraft(home, { flush: async () => flush(), refused: () => heldLabels() });
    return () => {
      state.isMounted = false;
      unregister();
      depart();
    };
  }, [home]);

  useEffect(() => {
    const state = sync.current;
    if (state.inFlight > 0 || revision < state.committedAt) return;
    state.known = spell(field.value);
    // The model may spell what was typed differently, and that must wait until the typing is over.
    if (state.draft !== 'none' || (state.isTyping && revision === state.committedAt)) return;
    const shown = form.getValues('value');
    const isShown = [shown, schema.safeParse(shown).data].some((value) => spell(value) === state.known);
    if (!isShown) form.reset({ value: field.value });
  });

  return {
    value: control.value,
    problems: problemsIn(fieldState.error),
    refusal,
    change(value, how) {
      const state = sync.current;
      clearTimeout(state.timer);
      Object.assign(state, { draft: 'unsent', isTyping: how === 'typed' });
      if (!state.entry || state.entry.isOver)
        state.entry = { burst: `entry ${++entries}`, over: spell(field.value) };
      control.onChange(value);
      setRefusal(undefined);
      if (fieldState.error) void form.trigger();
      if (how === 'chosen') finish();
      else if (commitsUnasked(value)) state.timer = setTimeout(() => void commit(), pauseMs);
    },
    commit() {
      if (sync.current.draft === 'held') sync.current.draft = 'unsent';
      finish();
    },
    hurry() {
      if (commitsUnasked(form.getValues('value'))) void commit();
    },
    move() {
      const value = form.getValues('value');
      if (commitsUnasked(value) && schema.safeParse(value).success) finish();
    },
    leave() {
      sync.current.isTyping = false;
      finish();
      refresh({});
    },
    discard,
    reset() {
      discard();
      void send(runChange('resetField', part()));
    },
  };
}
