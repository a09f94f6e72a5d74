import { createContext, type ReactNode, use, useState } from 'react';
import { useQuery } from '../../store/use-query';
import type { QueryResult } from '../../store/worker/protocol';
import type { ScreenText } from '../../targets/presentation';
import { type SectionName, sectionNames, sections, sectionsOfAllTargets } from './sections';

type Answer = QueryResult<'presentation'>;

/** The target's presentation, and what follows from it. */
export interface Presented extends Answer {
  readonly screens: Readonly<Partial<Record<SectionName, ScreenText>>>;
  /** The sections that apply to the model, in order. */
  readonly shown: readonly SectionName[];
  readonly labelOf: (section: SectionName) => string;
}

const Context = createContext<Presented | undefined>(undefined);

/** @internal */
export function presented(presentation: Answer): Presented {
  const screens: Presented['screens'] = presentation.screens;
  return {
    ...presentation,
    shown: sectionNames.filter(
      (section) =>
        !sections[section].parent &&
        (sectionsOfAllTargets.some((each) => each === section) || section in screens),
    ),
    labelOf: (section) => screens[section]?.title ?? sections[section].label,
  };
}

/** Shows its children once the worker has said what the model's target is. */
export function WithPresentation({ children }: { readonly children: ReactNode }): ReactNode {
  const { data, error } = useQuery('presentation', undefined);
  // Each answer is a new copy, which must not render the whole page again.
  const [kept, setKept] = useState<Presented>();
  if (data && data.target !== kept?.target) setKept(presented(data));
  if (!kept && error) throw new Error(error);
  return kept ? <Context value={kept}>{children}</Context> : <div aria-busy />;
}

export function usePresentation(): Presented {
  const presentation = use(Context);
  if (!presentation) throw new Error('This part of the page needs an open model.');
  return presentation;
}
