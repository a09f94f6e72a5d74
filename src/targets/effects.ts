import type { Project } from '../project/project';
import type { ResolvedNode } from '../reclass/resolved-node';
import type { Preview } from '../spec/preview';
import type { Value } from '../yaml/value';

/** What a change does, in a sentence. */
export interface Effect {
  readonly text: string;
  /** `refused`: it cannot be applied as it is. `caution`: it may interrupt the cluster, or leaves work to do. */
  readonly level?: 'refused' | 'caution';
}

/** Every row that matches a changed file or setting has its say. */
export interface EffectRow extends Effect {
  /** Matches the path of a rendered file. */
  readonly file?: RegExp;
  /** Matches the key of a setting, joined by colons. */
  readonly key?: RegExp;
  /** It is said only where nothing else is. */
  readonly isLastResort?: boolean;
  /** What applies it, for the target's `commands`. */
  readonly steps?: readonly string[];
}

export type NodeStatus = 'added' | 'removed' | 'changed';

export interface AffectedNode {
  readonly name: string;
  readonly hostname: string;
  readonly status: NodeStatus;
  readonly steps: readonly string[];
}

/** What a node, or a whole cluster, is given. */
export interface Given {
  readonly files: readonly Preview[];
  /** What reaches it in another way than by a file that we render. */
  readonly settings: Value;
}

/** How a target tells what a change will do. */
export interface TargetEffects {
  readonly rows: readonly EffectRow[];
  /** For a file or a setting that no row matches. It must hold for any. */
  otherFile(path: string): EffectRow;
  otherSetting(key: string, node: ResolvedNode | undefined): EffectRow;
  added(node: ResolvedNode): EffectRow;
  removed(node: ResolvedNode): EffectRow;
  /** For a machine that is added under a new name, and removed under its old one. */
  readonly renamed: EffectRow;
  /** What reaches a node in another way than by a file that we render. */
  settingsOf(node: ResolvedNode): Value;
  /** What belongs to no one node. */
  givenToCluster?(project: Project): Given;
  /** What rows cannot tell, since it depends on the values. */
  ofNode?(before: Value, after: Value): Effect[];
  ofCluster?(before: Project, after: Project): EffectRow[];
  /** The shell commands that apply the change. `steps` are those of the cluster as a whole. */
  commands(nodes: readonly AffectedNode[], steps: readonly string[]): string[];
}

/** One word to a shell, whatever the text holds. */
export function shellWord(text: string): string {
  return /^[\w.,:=@/-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
