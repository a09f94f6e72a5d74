import { parseYaml } from '../../yaml/parse';
import { dig, type Path, type Value } from '../../yaml/value';
import { ownerOfClass } from '../open/class-names';
import type { Override } from './form-view';
import { layersAt, mergedIn, placeOf, spellingIn } from './layers';
import type { Probe } from './sites';
import { Vantage } from './vantage';

interface OwnClass {
  readonly who: string;
  readonly file: string;
  readonly content: Value;
}

const ownClasses = new WeakMap<Vantage, readonly OwnClass[]>();

/** The classes of the groups and nodes inside a scope. They are read, and no node is resolved for them. */
function ownClassesIn(vantage: Vantage): readonly OwnClass[] {
  const known = ownClasses.get(vantage);
  if (known) return known;
  const { project, scope } = vantage;
  const classes: OwnClass[] = [];
  for (const name of scope.kind === 'node' ? [] : project.inventory.classNames) {
    if (!name.startsWith(`cluster.${project.cluster}.kubernetes.`)) continue;
    const [group, hostname] = [ownerOfClass(name, 'groups'), ownerOfClass(name, 'nodes')];
    const node = hostname === undefined ? undefined : project.findNode(hostname);
    const role = group ? 'compute' : node?.role;
    const isInside =
      scope.kind === 'group'
        ? node?.group === scope.group
        : role && (scope.kind !== 'role' || scope.role === role);
    const file = isInside ? project.inventory.classFile(name) : undefined;
    if (file === undefined) continue;
    const content = parseYaml(project.inventory.files.get(file) ?? '').value;
    classes.push({ who: hostname ?? `group ${group}`, file, content });
  }
  ownClasses.set(vantage, classes);
  return classes;
}

/** The path in a file to a key, or to a parent that the file replaces. */
function sourcePathIn(content: Value, path: Path): Path | undefined {
  const spelt: string[] = [];
  for (const key of ['parameters', ...path]) {
    const spelling = spellingIn(dig(content, ...spelt), String(key));
    if (spelling === undefined) return spelt.some((step) => step.startsWith('~')) ? spelt : undefined;
    spelt.push(spelling);
  }
  return spelt;
}

/** Who gets another value than the scope's, because a later class sets it. */
export function narrowerOverrides(vantage: Vantage, probes: readonly Probe[]): Override[] {
  const { project } = vantage;
  const byFile = new Map<string, Override>();
  for (const { sample, narrower } of probes) {
    for (const layer of narrower) {
      const file = mergedIn(layer);
      const who = vantage.isNodeFile(file)
        ? (project.findNode(sample.name)?.hostname ?? sample.name)
        : vantage.reachOf(file).map(roleName).join(' and ');
      byFile.set(file, { who, place: placeOf(project, layer), replaces: layer.replaces });
    }
  }
  const paths = probes.flatMap(({ trail }) => trail);
  for (const { who, file, content } of ownClassesIn(vantage)) {
    const sourcePath = paths.map((path) => sourcePathIn(content, path)).find(Boolean);
    if (!sourcePath) continue;
    const replaces = sourcePath.some((key) => String(key).startsWith('~'));
    byFile.set(file, { who, place: placeOf(project, { file, sourcePath }), replaces });
  }
  return [...byFile.values()];
}

/** What another role's class, which includes this role's, goes on to say about the same keys. */
export function includersOverrides(vantage: Vantage, probes: readonly Probe[]): Override[] {
  const { project, scope } = vantage;
  const file = scope.kind === 'role' ? project.roleFile(scope.role) : undefined;
  const { samples } = Vantage.of(project, { kind: 'cluster' });
  const includers = samples.filter(({ mergeOrder }) => file !== undefined && mergeOrder.includes(file));
  return probes.flatMap(({ sample, trail }) =>
    includers.flatMap((other) =>
      layersAt(other, trail.at(-1) ?? [])
        .filter((layer) => project.isEditable(mergedIn(layer)) && !vantage.isNodeFile(mergedIn(layer)))
        .filter((layer) => !sample.mergeOrder.includes(mergedIn(layer)))
        .map((layer) => ({
          who: roleName(other.role),
          place: placeOf(project, layer),
          replaces: layer.replaces,
        })),
    ),
  );
}

export function roleName(role: string): string {
  return role === 'master' ? 'the Salt master' : `${role} nodes`;
}
