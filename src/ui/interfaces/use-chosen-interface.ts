import { useState } from 'react';
import type { Scope } from '../../spec/cluster-node';
import { isKeyWithin } from '../../views/key-within';
import { usePresentation } from '../route/presented';
import { navigate, useRoute } from '../route/route';

interface ChosenInterface {
  readonly key: string | undefined;
  /** The key that it had when it was chosen. It outlasts a rename, so that the fields keep the focus. */
  readonly identity: string | undefined;
  readonly choose: (key: string) => void;
}

/** The interface on show: the one linked to, just added, or chosen, or else the first. */
export function useChosenInterface(keys: readonly string[], scope: Scope): ChosenInterface {
  const { paths } = usePresentation();
  const field = useRoute((route) => route.field);
  const [state, setState] = useState<{ keys: readonly string[]; chosen?: string; identity?: string }>({
    keys,
    chosen: keys[0],
  });
  if (keys.join('\n') !== state.keys.join('\n')) {
    const added = keys.filter((key) => !state.keys.includes(key));
    const index = state.keys.indexOf(state.chosen ?? '');
    const isRenamed = keys.length === state.keys.length && index >= 0 && !keys.includes(state.chosen ?? '');
    const chosen =
      (isRenamed ? added.find((key) => key === keys[index]) : undefined) ?? added[0] ?? state.chosen;
    setState({
      keys,
      chosen,
      identity: isRenamed || chosen === state.chosen ? (state.identity ?? state.chosen) : undefined,
    });
  }
  const linked = keys.find((key) => isKeyWithin(field ?? '', `${paths.interfaces}:${key}`));
  const [seenLink, setSeenLink] = useState<string>();
  if (linked !== seenLink) {
    setSeenLink(linked);
    if (linked !== undefined) setState({ keys, chosen: linked });
  }

  function choose(chosen: string): void {
    setState({ keys, chosen });
    if (field !== undefined) navigate({ field: undefined, scope }, { replace: true });
  }

  const key = keys.find((each) => each === state.chosen);
  return { key: key ?? keys[0], identity: (key && state.identity) ?? key ?? keys[0], choose };
}
