import { editYaml } from '../../yaml/edit';
import { parseYaml } from '../../yaml/parse';
import type { ClusterNode, Role, Scope } from '../cluster-node';
import { ownerOfClass } from '../open/class-names';
import type { Project } from '../project';
import type { Layer } from './layers';
import { Sample } from './sample';
import type { Target } from './setting';

const roles = ['compute', 'control', 'master'] as const;
const vantages = new WeakMap<Project, Map<string, Vantage>>();

/** The model as one scope sees it: the nodes that stand for the scope, and the files that it may change. */
export class Vantage {
  /** One for each role in the scope, without the overrides of any narrower scope. */
  readonly samples: readonly Sample[];

  private constructor(
    readonly project: Project,
    readonly scope: Scope,
  ) {
    if (scope.kind === 'cluster') {
      this.samples = roles.flatMap((role) => Vantage.of(project, { kind: 'role', role }).samples);
      return;
    }
    const node = project.sampleNode(scope);
    const sample = node
      ? this.withoutNarrowerClasses(node)
      : this.imagined(scope.kind === 'role' ? scope.role : 'compute');
    this.samples = sample ? [sample] : [];
  }

  static of(project: Project, scope: Scope): Vantage {
    const known = vantages.get(project) ?? new Map<string, Vantage>();
    vantages.set(project, known);
    const key = JSON.stringify(scope);
    const vantage = known.get(key) ?? new Vantage(project, scope);
    known.set(key, vantage);
    return vantage;
  }

  private withoutNarrowerClasses(node: ClusterNode): Sample {
    const { project, scope } = this;
    const listed = project.contentOf(node).classes;
    const classes = listed.filter(
      (name) =>
        scope.kind === 'node' ||
        !(ownerOfClass(name, 'nodes') || (scope.kind === 'role' && ownerOfClass(name, 'groups'))),
    );
    const text = project.inventory.files.get(node.file) ?? '';
    const isAsItIs = classes.length === listed.length || parseYaml(text).errors.length > 0;
    return new Sample(
      project,
      node.role,
      node.name,
      isAsItIs ? undefined : editYaml(text, [{ set: ['classes'], value: classes }]),
    );
  }

  /** A role or a group that has no node yet still has settings. */
  private imagined(role: Role): Sample | undefined {
    const { project, scope } = this;
    const file = scope.kind === 'node' ? undefined : project.roleFile(role);
    const name = file && project.inventory.classNameOf(file);
    if (!name || (scope.kind === 'group' && !project.groups.includes(scope.group))) return undefined;
    const group =
      scope.kind === 'group' ? [`cluster.${project.cluster}.kubernetes.groups.${scope.group}`] : [];
    return new Sample(project, role, role, editYaml('', [{ set: ['classes'], value: [name, ...group] }]));
  }

  samplesFor(role: Target['role']): Sample[] {
    const wanted: readonly Role[] =
      role === 'kubernetes' ? ['compute', 'control'] : role === 'all' ? [] : [role];
    return this.samples.filter((sample) => role === 'all' || wanted.includes(sample.role));
  }

  /** The roles whose nodes merge a file. */
  reachOf(file: string): Role[] {
    const { samples } = Vantage.of(this.project, { kind: 'cluster' });
    return samples.filter(({ mergeOrder }) => mergeOrder.includes(file)).map(({ role }) => role);
  }

  isNodeFile(file: string): boolean {
    return this.project.inventory.classNameOf(file) === undefined;
  }

  /** Whether the scope may change a file: it reaches no node that the scope's own class does not. */
  owns(file: string): boolean {
    const { project, scope } = this;
    if (!project.isEditable(file)) return false;
    const className = project.inventory.classNameOf(file);
    if (className === undefined) {
      const isOneNode = scope.kind === 'node' || (scope.kind === 'role' && scope.role === 'master');
      return isOneNode && !file.includes('/_generated/');
    }
    if (scope.kind === 'cluster') return true;
    if (scope.kind !== 'role') return ownerOfClass(className, `${scope.kind}s`) !== undefined;
    const reach = this.reachOf(project.roleFile(scope.role) ?? '');
    return this.reachOf(file).every((role) => reach.includes(role));
  }

  /** Whether the scope may change a layer where it stands. */
  ownsLayer(layer: Layer): boolean {
    return layer.referredBy === undefined && this.owns(layer.file);
  }
}
