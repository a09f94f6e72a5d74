import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import type { Note, Outcome } from '../../edit/outcome';
import { useModelStore } from '../../store/model-store';
import { runChange } from '../../store/run-change';
import type { ChangeArgs, ChangeName } from '../../store/worker/protocol';
import { IconButton } from './button';
import { type Tone, ToneIcon } from './notice';
import { NoteText } from './place-link';
import styles from './toast.module.css';

interface Toast extends Note {
  readonly tone: Tone;
}

const mostShown = 3;
const shownMs = 5000;
const useToasts = create<readonly Toast[]>(() => []);

function dismiss(gone: Toast): void {
  useToasts.setState((toasts) => toasts.filter((shown) => shown !== gone), true);
}

// A message speaks of the model as it was, so the next step, an undo or another model ends it. Typing on
// within one step does not.
useModelStore.subscribe(({ revision, past }, before) => {
  const burst = past.at(-1)?.burst?.key;
  const isSameStep = burst && burst === before.past.at(-1)?.burst?.key && past.length === before.past.length;
  if (revision !== before.revision && !isSameStep) useToasts.setState([], true);
});

/** A passing message. Warnings and errors stay until they are dismissed or the model changes. */
export function toast(message: string, tone: Tone = 'info', place?: Note['place']): void {
  const added = { message, tone, place };
  const others = useToasts.getState().filter((shown) => shown.message !== message);
  useToasts.setState([...others, added].slice(-mostShown), true);
  if (tone === 'info' || tone === 'success') setTimeout(() => dismiss(added), shownMs);
}

/** Shows a refusal, or an accepted change's notes. Returns whether it was accepted. */
export function reportOutcome(outcome: Outcome): boolean {
  if (outcome.ok) for (const note of outcome.notes) toast(note.message, 'warning', note.place);
  else if (!outcome.isDeclined) toast(outcome.message, 'error', outcome.place);
  return outcome.ok;
}

/** Makes a change that needs no dialog. */
export function makeChange<N extends ChangeName>(name: N, args: ChangeArgs<N>): void {
  void runChange(name, args).then(reportOutcome);
}

export function Toasts(): ReactNode {
  const toasts = useToasts();
  return (
    <section className={styles.toasts} aria-label="Notifications" aria-live="polite">
      {toasts.map((shown) => (
        <div key={shown.message} className={styles.toast}>
          <ToneIcon tone={shown.tone} />
          <p>
            <NoteText {...shown} />
          </p>
          <IconButton icon={X} label="Dismiss" size="small" onClick={() => dismiss(shown)} />
        </div>
      ))}
    </section>
  );
}
