import { useState } from 'react';
import { useQuery } from '../../store/use-query';
import type { NodeView, ViewRequest } from '../../views/preview/node-view';

export interface ViewState {
  /** Undefined while loading, and null in a model without nodes. */
  readonly view: NodeView | null | undefined;
  /** The view is from before the syntax error that `view.faults` names. */
  readonly isStale: boolean;
  readonly error: string | undefined;
}

/** A view that follows the model, and keeps its last good text while a file cannot be read. */
export function useNodeView(request: ViewRequest | undefined): ViewState {
  const options = { enabled: Boolean(request), urgent: true, keepPrevious: true };
  const { data, error, isCurrent } = useQuery('nodeView', request ?? { views: [] }, options);
  const [good, setGood] = useState<{ question: string; view: NodeView }>();
  const question = JSON.stringify(request);
  const syntaxFaults = data?.faults.filter(({ kind }) => kind === 'syntax') ?? [];
  if (data && isCurrent && syntaxFaults.length === 0 && good?.view !== data)
    setGood({ question, view: data });

  if (!request) return { view: undefined, isStale: false, error: undefined };
  if (syntaxFaults.length === 0 || !good || good.question !== question) {
    return { view: data, isStale: false, error };
  }
  return { view: { ...good.view, faults: syntaxFaults }, isStale: true, error };
}
