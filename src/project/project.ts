import { haveSamePaths } from '../reclass/files';
import type { Inventory } from '../reclass/inventory';
import type { ResolvedNode } from '../reclass/resolved-node';
import { type ClusterNode, isInScope, type Role, type Scope } from '../spec/cluster-node';
import type { NodeSpec } from '../spec/node-spec';
import type { Preview, RenderOptions } from '../spec/preview';
import type { Target } from '../spec/target';
import { parseYaml } from '../yaml/parse';
import { fromPlain } from '../yaml/plain';
import { printYaml } from '../yaml/print';
import type { YamlDocument } from '../yaml/source';
import type { Value } from '../yaml/value';
import {
  clusterFolder,
  clustersIn,
  isInSharedLayer,
  type OwnClassKind,
  ownerOfClass,
  roleClasses,
  sharedClasses,
} from './class-names';
import { linkedFiles, type Model } from './model';
import type { NodeContent } from './node-file';
import { refreshRoster } from './roster/refresh-roster';
import { type Ground, type Roster, takeRoster } from './roster/roster';
import { type SharedLayer, type StandIn, standInFor } from './stand-in';
import { type Declarations, declarationsIn } from './storage/declarations';

/** By the list of nodes, which stays the same until a node's name, classes or role change. */
const knownSamples = new WeakMap<readonly ClusterNode[], Map<string, ClusterNode | undefined>>();

/** One cluster of a model, with all that can be worked out from it. Nothing is, until it is asked for. */
export class Project<T extends Target = Target> {
  #previous?: Roster;
  #roster?: Roster;
  #standIn?: StandIn;
  #target?: T;
  #sharedPillar?: Value;
  #clusters?: readonly string[];
  #racks?: readonly string[];

  constructor(
    readonly model: Model,
    readonly targets: readonly [T, ...T[]],
    previous?: Project,
  ) {
    this.#previous = previous && (previous.#roster ?? previous.#previous);
  }

  /** The project of a changed model, which reuses what this one has worked out. */
  reopen(model: Model): Project<T> {
    return model === this.model ? this : new Project(model, this.targets, this);
  }

  get target(): T {
    return (this.#target ??= this.targetOf(this.cluster));
  }

  private targetOf(cluster: string | undefined): T {
    const { targets, model } = this;
    return targets.find((each) => each.recognises?.(model.files, cluster) ?? true) ?? targets[0];
  }

  private get roster(): Roster {
    if (this.#roster) return this.#roster;
    const { model } = this;
    const previous = this.#previous;
    this.#previous = undefined;
    const isAlike =
      previous?.model.layers === model.layers && haveSamePaths(previous.model.files, model.files);
    const ground: Ground = {
      model,
      clusters: () => this.clusters,
      standIn: this.standIn.files,
      targetOf: this.targetOf.bind(this),
    };
    return (this.#roster =
      (isAlike ? refreshRoster(previous, ground) : undefined) ?? takeRoster(ground, previous, isAlike));
  }

  private get standIn(): StandIn {
    return (this.#standIn ??= standInFor(this.model, this.targetOf(this.model.cluster)));
  }

  /** Over the user's files, the lent layers, the stand-in layer and the node files that we derive. */
  get inventory(): Inventory {
    return this.roster.inventory;
  }

  get clusters(): readonly string[] {
    return (this.#clusters ??= clustersIn(this.model.files, linkedFiles(this.model), this.model.layers));
  }

  /** Undefined for an inventory that has no `classes/cluster`. */
  get cluster(): string | undefined {
    return this.clusters.length < 2 ? this.clusters[0] : this.roster.cluster;
  }

  /** By role, then by hostname. Nodes of the repository's other clusters are left out. */
  get nodes(): readonly ClusterNode[] {
    return this.roster.nodes;
  }

  /** The Salt master, whose pillar declares the other nodes. */
  get master(): ResolvedNode | undefined {
    const name = this.roster.master?.name;
    return name === undefined ? undefined : this.resolve(name);
  }

  get declarations(): Declarations {
    return declarationsIn(this.roster.master?.pillar);
  }

  /** The named groups of compute nodes, empty ones included. */
  get groups(): string[] {
    return this.ownersOf('groups');
  }

  /** Empty ones included. */
  get racks(): readonly string[] {
    return (this.#racks ??= this.ownersOf('racks').sort(new Intl.Collator('en', { numeric: true }).compare));
  }

  private ownersOf(kind: OwnClassKind): string[] {
    const prefix = `cluster.${this.cluster}.kubernetes.${kind}.`;
    return [...this.inventory.classNames]
      .flatMap((name) => (name.startsWith(prefix) ? (ownerOfClass(name, kind) ?? []) : []))
      .sort();
  }

  get missingLayers(): readonly SharedLayer[] {
    return this.standIn.missingLayers;
  }

  /** The class that every role includes. */
  get clusterFile(): string | undefined {
    if (this.cluster === undefined) return undefined;
    const folder = clusterFolder(this.cluster);
    const usual = [`${folder}init.yml`, `${folder}infra/init.yml`];
    const samples = (['compute', 'control', 'master'] as const).flatMap(
      (role) => this.sampleNode(role) ?? [],
    );
    const orderOf = ({ name }: ClusterNode): readonly string[] => this.resolve(name).mergeOrder;
    if (!samples[0]) return usual.find((file) => this.isEditable(file));
    const order = orderOf(samples[0]);
    return (
      usual.find((file) => order.includes(file)) ??
      order.findLast(
        (file) => file.startsWith(folder) && samples.every((node) => orderOf(node).includes(file)),
      )
    );
  }

  findNode(nameOrHostname: string): ClusterNode | undefined {
    return this.roster.byName.get(nameOrHostname);
  }

  resolve(name: string): ResolvedNode {
    return this.inventory.resolve(name);
  }

  /** A file as reclass reads it. One that is not there is empty. */
  documentOf(file: string): YamlDocument {
    return parseYaml(this.inventory.files.get(file) ?? '');
  }

  specOf({ name }: { readonly name: string }): NodeSpec {
    return this.target.readNode(this.resolve(name).parameters);
  }

  /** What the class that every role includes gives, before any role or node has its say. */
  get sharedPillar(): Value {
    if (this.#sharedPillar !== undefined) return this.#sharedPillar;
    const name = this.clusterFile && this.inventory.classNameOf(this.clusterFile);
    const node = printYaml(fromPlain({ classes: name ? [name] : [] }));
    return (this.#sharedPillar = this.inventory.resolveText('cluster', node).parameters);
  }

  /** The files that a node with this pillar gets. */
  render(pillar: Value, options?: RenderOptions): Preview[] {
    return this.target.render(pillar, options, () => this.sharedPillar);
  }

  /** A pillar that is up to date in its address and network parameters. It spares resolving the Salt master. */
  addressPillar({ name }: ClusterNode): Value {
    const { master } = this.roster;
    return master?.name === name ? master.pillar : this.resolve(name).parameters;
  }

  /** The classes and `_param` values in a node's own file, read without resolving it. */
  contentOf(node: ClusterNode): NodeContent {
    const { hostname } = node;
    return (
      this.roster.listings.get(node.name)?.content ?? { hostname, domain: '', classes: [], params: new Map() }
    );
  }

  nodesIn(scope: Scope): ClusterNode[] {
    if (scope.kind === 'node') return [this.findNode(scope.node) ?? []].flat();
    return this.nodes.filter((node) => isInScope(node, scope));
  }

  /** The node that best stands for a scope: one with no overrides narrower than it, where there is one. */
  sampleNode(scopeOrRole: Scope | Role): ClusterNode | undefined {
    if (typeof scopeOrRole !== 'string' && scopeOrRole.kind === 'cluster') {
      return this.sampleNode('control') ?? this.sampleNode('compute') ?? this.nodes[0];
    }
    const key = JSON.stringify(scopeOrRole);
    const samples = knownSamples.get(this.nodes) ?? new Map<string, ClusterNode | undefined>();
    knownSamples.set(this.nodes, samples);
    if (samples.has(key)) return samples.get(key);
    const nodes =
      typeof scopeOrRole === 'string'
        ? this.nodes.filter((node) => node.role === scopeOrRole)
        : this.nodesIn(scopeOrRole);
    const hasNoOwnClass = (node: ClusterNode): boolean =>
      node.source !== 'example' && !this.contentOf(node).classes.some((name) => ownerOfClass(name, 'nodes'));
    const sample =
      nodes.find((node) => !node.group && hasNoOwnClass(node)) ?? nodes.find(hasNoOwnClass) ?? nodes[0];
    samples.set(key, sample);
    return sample;
  }

  /** The cluster's class for a role. */
  roleFile(role: Role): string | undefined {
    const usual = role === 'other' ? [] : [`cluster.${this.cluster}.${roleClasses[role]}`];
    const sample = this.sampleNode(role);
    const listed = sample ? sharedClasses(this.contentOf(sample).classes) : usual;
    return [...usual.filter((name) => listed.includes(name)), ...listed.toReversed()]
      .map((name) => this.inventory.classFile(name))
      .find((file) => file !== undefined && this.isEditable(file));
  }

  /** Where a file that reclass sees through a symbolic link lies. Any other is itself. */
  ownFileOf(file: string): string {
    return this.model.aliases?.get(file) ?? file;
  }

  /** Whether a file is the user's own, even through a link, and in neither shared layer. */
  isOwn(file: string): boolean {
    const { files, layers } = this.model;
    return (files.has(this.ownFileOf(file)) || layers.has(file)) && !isInSharedLayer(file);
  }

  /** Whether forms may change a file: it is the user's own, and in neither shared layer. */
  isEditable(file: string): boolean {
    return this.model.files.has(file) && !isInSharedLayer(file);
  }

  isStandIn(file: string): boolean {
    return this.standIn.files.has(file);
  }

  /** Whether a node's pillar rests on the stand-in layer, and so may differ from the real one. */
  isApproximate(name: string): boolean {
    return (
      this.missingLayers.length > 0 && this.resolve(name).mergeOrder.some((file) => this.isStandIn(file))
    );
  }
}
