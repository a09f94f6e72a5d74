import type { Scope } from '../spec/cluster-node';
import type { Engine } from '../spec/engine';
import type { Path } from '../yaml/value';
import type { FormName } from './target';

/** The screens that depend on the target. Overview, Files and Review are the same for all. */
export type ScreenName = FormName | 'control' | 'compute' | 'operations';

export interface ScreenText {
  /** In place of the usual one. */
  readonly title?: string;
  readonly description: string;
  /** The preview shows the first that the node has, until an edit changes another. A path may be a folder. */
  readonly views: readonly string[];
  /** What its form edits until a scope is chosen, in place of the usual one. */
  readonly scope?: Scope;
  /** The part of the pillar to open at. */
  readonly focus?: Path;
}

/** All that the page knows of a target. It is plain data, since it is sent from the worker. */
export interface Presentation {
  /** What writes the nodes' files, as in "Salt cannot render this file". */
  readonly writer: string;
  /** What decides their lines, as in "The formula fixes this". */
  readonly template: string;
  /** What a node of the role `master` is called, where there is such a role. */
  readonly master?: string;
  /** Whether its models hold passwords and tokens. */
  readonly hasSecrets?: boolean;
  /** Those that it can deploy. */
  readonly engines: readonly Engine[];
  /** One that is left out is not shown. */
  readonly screens: Readonly<Partial<Record<ScreenName, ScreenText>>>;
  /** By pillar path, joined with `:`. The first that matches wins. */
  readonly screensByPath: readonly (readonly [RegExp, ScreenName])[];
  /** The pillar paths that the pictures link to. */
  readonly paths: Readonly<Record<'interfaces' | 'vip' | 'services', string>> &
    Readonly<Partial<Record<'master' | 'docker' | 'pool', string>>>;
  /** The views that are not a file on the node, by name. A folder's entry gives the group of all in it. */
  readonly views: Readonly<Record<string, { readonly label: string; readonly group: string }>>;
  readonly words: {
    readonly nodeSources: string;
    readonly domainChange: string;
    readonly controlAdded: string;
    /** What else changes when a control node is removed. */
    readonly controlRemoved: string;
    /** Why it matters to a new control node whether the cluster runs. Without it, that is not asked. */
    readonly clusterRuns?: string;
  };
}

/** The screen whose form holds a pillar key. */
export function screenOfPath({ screensByPath }: Presentation, path: Path): ScreenName | undefined {
  const text = path.join(':');
  return screensByPath.find(([pattern]) => pattern.test(text))?.[1];
}
