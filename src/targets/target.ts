import type { Change } from '../edit/draft';
import type { Form } from '../edit/fields/form';
import type { EditableTarget } from '../edit/target';
import type { CheckedTarget } from '../findings/target';
import type { Project } from '../project/project';
import type { Files } from '../reclass/files';
import type { Value } from '../yaml/value';
import type { AddressPlan } from './address-plan';
import type { ClusterOptions } from './cluster-options';
import type { Deployment } from './deployment';
import type { TargetEffects } from './effects';
import type { EngineChoice } from './engine-choice';
import type { OfferedViews, ViewChoices } from './offered-view';
import type { Operations } from './operations';
import type { Presentation } from './presentation';
import type { Registration } from './registration';

export type FormName =
  | 'cluster'
  | 'racks'
  | 'pool'
  | 'machines'
  | 'interfaces'
  | 'routes'
  | 'firewall'
  | 'engine'
  | 'bgp'
  | 'docker'
  | 'kubelet'
  | 'sign-in'
  | 'addons';

export type OverrideTopic = 'interfaces' | 'routes' | 'docker' | 'kubelet' | 'other';

/** The start of a new cluster. `createCluster` adds the engine and the other nodes, by the usual changes. */
export interface Scaffold {
  /** The shared classes, which a site may have of its own. */
  readonly baseLayer: Files;
  /** The other files of a cluster that has one control node and no engine. */
  skeleton(options: ClusterOptions, plan: AddressPlan): Files;
}

/** All that a target provides. */
export interface FullTarget extends EditableTarget, CheckedTarget {
  /** The first pattern that matches a key, joined by colons, tells what an override of it is about. */
  readonly overrideTopics: readonly (readonly [OverrideTopic, RegExp])[];
  /** Where machines can register themselves as nodes. */
  readonly registration?: Registration;
  /** One for each screen that its presentation has. */
  readonly forms: Readonly<Partial<Record<FormName, Form>>>;
  readonly presentation: Presentation;
  /** What the preview can show of a node, beside its pillar and classes. */
  views(pillar: Value, choices: ViewChoices, project: Project): OfferedViews;
  /** What a change does to the machines. */
  readonly effects: TargetEffects;
  readonly scaffold: Scaffold;
  /** The folder from which the cluster is deployed, where that is not the model. */
  readonly deployment?: Deployment;
  readonly operations?: Operations;
  /** Replaces whatever engine the cluster has, and leaves nothing of it behind. */
  readonly setEngine: Change<EngineChoice>;
}
