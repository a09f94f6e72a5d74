import { zodResolver } from '@hookform/resolvers/zod';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { useController, useForm } from 'react-hook-form';
import { z } from 'zod';
import type { FieldView } from '../../cluster/fields/form-view';
import { isEmpty, type FieldValue } from '../../cluster/fields/input';
import { schemaOf } from '../../cluster/fields/input-schema';
import type { Outcome, Refused } from '../../cluster/outcome';
import { registerDraft } from '../../store/drafts';
import { useModelStore } from '../../store/model-store';
import { runChange } from '../../store/run-change';
import { reportOutcome } from '../controls/toast';
import { problemsIn, type Problem } from './problems';
import type { FormState } from './use-form-view';

const pauseMs = 350;

export interface FieldDraft {
  readonly value: FieldValue;
  readonly problems: readonly Problem[];
  readonly refusal: Refused | undefined;
  /** Typed text waits for a pause; a click does not. */
  readonly change: (value: FieldValue, how: 'typed' | 'chosen') => void;
  readonly commit: () => void;
  readonly leave: () => void;
  /** Gives up the draft, for the value in the model. */
  readonly discard: () => void;
  readonly reset: () => void;
}

interface Sync {
  /** `unsent` waits to be committed; `held` is invalid or was refused, and stays until it is changed. */
  draft: 'none' | 'unsent' | 'held';
  inFlight: number;
  /** Replies about an older model than this do not know of the last commit. */
  committedAt: number;
  /** What the model holds, or will when the commits in flight are through. */
  known: string;
  isTyping: boolean;
  isMounted: boolean;
  timer?: ReturnType<typeof setTimeout>;
}

const spell = (value: unknown): string => JSON.stringify(value);

/** Text on the way to another value, which must not yet take a key or an item away. */
function hasBlank(value: FieldValue): boolean {
  return isEmpty(value) || (Array.isArray(value) && value.some((item) => item === '' || item.key === ''));
}

interface Held {
  readonly value: unknown;
  readonly refusal: Refused | undefined;
  /** What the model held. The text is dropped once that has changed. */
  readonly over: string;
}

/** Text that could not be taken, of the fields that are not on screen. */
const heldAway = new Map<string, Held>();

/** A field shows what was typed until the worker answers about a model that has it. */
export function useFieldDraft(field: FieldView, { address, revision }: FormState): FieldDraft {
  const schema = schemaOf(field);
  const home = spell([useModelStore((model) => model.id), address, field.id]);
  const [held] = useState(() =>
    heldAway.get(home)?.over === spell(field.value) ? heldAway.get(home) : undefined,
  );
  const form = useForm<{ value: unknown }>({
    defaultValues: { value: held ? held.value : field.value },
    resolver: zodResolver(z.object({ value: schema as z.ZodType })),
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

  function keepAway(refusal: Refused | undefined): void {
    if (sync.current.draft === 'held')
      heldAway.set(home, { value: form.getValues('value'), refusal, over: spell(field.value) });
  }

  async function send(change: Promise<Outcome>): Promise<void> {
    const state = sync.current;
    state.inFlight++;
    const outcome = await change;
    state.inFlight--;
    state.committedAt = useModelStore.getState().revision;
    if (outcome.ok || !state.isMounted) reportOutcome(outcome);
    if (!outcome.ok && state.draft === 'none' && state.inFlight === 0) {
      if (field.input.kind !== 'switch') state.draft = 'held';
      if (!state.isMounted) keepAway(outcome);
      setRefusal(outcome);
    }
    if (!outcome.ok) state.known = '';
    refresh({});
  }

  function commit(): Promise<void> | undefined {
    const state = sync.current;
    clearTimeout(state.timer);
    if (state.draft !== 'unsent') return undefined;
    const { success, data: value } = schema.safeParse(form.getValues('value'));
    state.draft = success ? 'none' : 'held';
    void form.trigger();
    if (!success || spell(value) === state.known) return undefined;
    state.known = spell(value);
    const burst = field.input.kind === 'switch' ? undefined : spell([address, field.id]);
    return send(runChange('setField', { ...address, id: field.id, value }, { burst }));
  }

  function discard(): void {
    clearTimeout(sync.current.timer);
    Object.assign(sync.current, { draft: 'none', isTyping: false });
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
    const unregister = registerDraft(home, { flush: () => flush(), refused: () => heldLabels() });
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
    value: control.value as FieldValue,
    problems: problemsIn(fieldState.error),
    refusal,
    change(value, how) {
      const state = sync.current;
      clearTimeout(state.timer);
      Object.assign(state, { draft: 'unsent', isTyping: how === 'typed' });
      control.onChange(value);
      setRefusal(undefined);
      if (fieldState.error) void form.trigger();
      if (how === 'chosen') void commit();
      else if (!field.deliberate && !hasBlank(value)) state.timer = setTimeout(commit, pauseMs);
    },
    commit() {
      if (sync.current.draft === 'held') sync.current.draft = 'unsent';
      void commit();
    },
    leave() {
      sync.current.isTyping = false;
      void commit();
      refresh({});
    },
    discard,
    reset() {
      discard();
      void send(runChange('resetField', { ...address, id: field.id }));
    },
  };
}
