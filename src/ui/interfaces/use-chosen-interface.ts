import { useState } from 'react';
import type { Scope } from '../../cluster/cluster-node';
import { navigate, useRoute } from '../shell/route';

/** The key of the interface on show: the one linked to, just added, or chosen, or else the first. */
export function useChosenInterface(
  keys: readonly string[],
  scope: Scope,
): [string | undefined, (key: string) => void] {
  const field = useRoute((route) => route.field);
  const [state, setState] = useState({ keys, chosen: keys[0] });
  if (keys.join('\n') !== state.keys.join('\n')) {
    setState({ keys, chosen: keys.find((key) => !state.keys.includes(key)) ?? state.chosen });
  }
  const linked = keys.find((key) => `${field}:`.startsWith(`linux:network:interface:${key}:`));
  const [seenLink, setSeenLink] = useState<string>();
  if (linked !== seenLink) {
    setSeenLink(linked);
    if (linked !== undefined) setState({ keys, chosen: linked });
  }

  function choose(chosen: string): void {
    setState({ keys, chosen });
    if (field !== undefined) navigate({ field: undefined, scope }, { replace: true });
  }

  return [keys.find((key) => key === state.chosen) ?? keys[0], choose];
}
