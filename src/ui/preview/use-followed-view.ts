import { useState } from 'react';
import type { NodeView } from '../../views/preview/node-view';

export interface FollowedView {
  readonly name: string;
  /** Its text before the edit. */
  readonly before: string;
}

/**
 * A form may feed several files, as routes and DNS do. This gives the one that the last edit changed, and
 * what to call with each view that arrives.
 */
export function useFollowedView(context: string): [FollowedView | undefined, (view: NodeView) => void] {
  const [state, setState] = useState<{ context: string; view: NodeView; followed?: FollowedView }>();
  const known = state?.context === context ? state : undefined;

  function observe(view: NodeView): void {
    if (view === state?.view) return;
    const old = known?.view.node.name === view.node.name ? known.view.candidates : view.candidates;
    const changed = [...view.candidates.keys()].filter((name) => old.get(name) !== view.candidates.get(name));
    const name = changed.includes(view.name) ? undefined : changed[0];
    setState({
      context,
      view,
      followed: name === undefined ? known?.followed : { name, before: old.get(name) ?? '' },
    });
  }
  return [known?.followed, observe];
}
