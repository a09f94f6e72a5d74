import type { Place } from '../../reclass/files';
import type { Scope } from '../../spec/cluster-node';
import type { FieldValue, Prompt } from '../../spec/input';
import type { Note } from '../outcome';
import type { Action } from './form';

// A form as plain data, which is what the page gets.

export type ActionView = Omit<Action, 'run'>;

/** A narrower scope whose nodes get another value. */
export interface Override {
  readonly scope: Scope;
  readonly who: string;
  readonly place: Place;
  /** Whether it stands on its own, by a `~`, or only adds to the scope's value. */
  readonly replaces: boolean;
}

export interface FieldView extends Prompt {
  readonly value: FieldValue;
  /** What a chosen reference comes to. */
  readonly resolved?: string;
  /** The node on which it comes to that, where each node has its own. */
  readonly shownFor?: string;
  /** The value as it is written, where that differs from the one shown. */
  readonly raw?: string;
  readonly origins: readonly Place[];
  /** Whether the value comes from outside the scope, so that a change would be an override. */
  readonly isInherited: boolean;
  readonly isOverride: boolean;
  /** Whether it rests on the stand-in for a layer that the model lacks. */
  readonly isApproximate: boolean;
  readonly overrides: readonly Override[];
  /** Keys of the same field that hold another value. */
  readonly differences: readonly Note[];
  /** The pillar paths that it stands for, joined by `:`. */
  readonly paths: readonly string[];
  readonly deliberate?: boolean;
  readonly action?: ActionView;
}

export interface SectionView {
  readonly id: string;
  readonly title: string;
  readonly description?: string;
  readonly fields: readonly FieldView[];
  readonly actions: readonly ActionView[];
  readonly parts: readonly SectionView[];
}

export interface FormView {
  readonly scope: Scope;
  readonly sections: readonly SectionView[];
  /** The nodes whose values are shown. */
  readonly nodes: readonly string[];
  /** The syntax errors in files that those nodes merge. */
  readonly broken: readonly Place[];
  /** Who else gets what is set here. */
  readonly caveat?: Note;
}

/** The sections with all their parts, at any depth. */
export function allSections<S extends { readonly parts?: readonly S[] }>(sections: readonly S[]): S[] {
  return sections.flatMap((section) => [section, ...allSections(section.parts ?? [])]);
}
