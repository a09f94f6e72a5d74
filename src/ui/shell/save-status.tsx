import { Check, CircleAlert, CircleDot, Ellipsis, Lock } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useFolder } from '../../store/folder/folder-sync';
import { useModelStore } from '../../store/model-store';
import { changesSettled, useStepsOnTheirWay } from '../../store/run-change';
import { useSaveState } from '../../store/saving/save-state';
import { useUnsavedCount } from '../folder/save';
import styles from './save-status.module.css';

const looks = {
  saved: { icon: Check, label: 'Saved', title: 'Saved in this browser' },
  saving: { icon: Ellipsis, label: 'Saving', title: undefined },
  failed: { icon: CircleAlert, label: 'Not saved', title: undefined },
  inFolder: { icon: Check, label: 'Saved', title: 'Saved in the folder' },
  edited: {
    icon: CircleDot,
    label: 'Edited',
    title: 'Kept in this browser, and not yet saved in the folder',
  },
  readOnly: { icon: Lock, label: 'Read-only', title: undefined },
};

/** Longer than a field waits before it commits what was typed. */
const pauseMs = 700;

/** Whether typed text may be on its way to the model, so that "Saved" would be said too soon. */
function useIsTyping(): boolean {
  const [keystrokes, setKeystrokes] = useState(0);
  useEffect(() => {
    function onInput({ target }: Event): void {
      const isEdit =
        target instanceof Element && target.closest('#screen') && !target.matches('[type=search]');
      if (isEdit) setKeystrokes((count) => count + 1);
    }
    addEventListener('input', onInput);
    return () => removeEventListener('input', onInput);
  }, []);
  useEffect(() => {
    if (keystrokes === 0) return;
    const settle = (): void => setKeystrokes((count) => (count === keystrokes ? 0 : count));
    const timer = setTimeout(() => void changesSettled().then(settle), pauseMs);
    const askFirst = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', askFirst);
    return () => {
      clearTimeout(timer);
      removeEventListener('beforeunload', askFirst);
    };
  }, [keystrokes]);
  return keystrokes > 0;
}

export function SaveStatus(): ReactNode {
  const readOnly = useModelStore((state) => state.readOnly);
  const status = useSaveState((state) => state.status);
  const isTyping = useIsTyping();
  const isChanging = useStepsOnTheirWay((count) => count > 0);
  const hasFolder = useFolder((folder) => folder.name !== undefined);
  const atRest = useUnsavedCount() > 0 ? 'edited' : hasFolder ? 'inFolder' : 'saved';
  const whenStored = isTyping || isChanging ? 'saving' : atRest;
  const shown = readOnly ? 'readOnly' : status === 'saved' ? whenStored : status;
  const { icon: Icon, label, title } = looks[shown];
  return (
    <span className={styles.status} data-status={shown} title={title}>
      <Icon aria-hidden />
      {label}
    </span>
  );
}
