import { clusterSources, placeIn, sourceOf, walk } from '../../../edit/sources';
import { clusterFolder } from '../../../project/class-names';
import type { Project } from '../../../project/project';
import type { Place } from '../../../reclass/files';
import { withoutMark } from '../../../reclass/key-marks';
import { originChain } from '../../../reclass/origin';
import type { ResolvedNode } from '../../../reclass/resolved-node';
import { keyAt } from '../../../spec/describe-key';
import { entriesOf, textOf } from '../../../yaml/plain';
import { isSecretKey, mentionsSecrets, passwordInUrl } from '../../../yaml/secret-keys';
import { dig, type Path, type Value } from '../../../yaml/value';

export interface UsedSecret {
  /** A parameter's name, or else the path in the pillar. */
  readonly name: string;
  readonly value: string;
  /** Where the cluster can set it, from `parameters`. None where no class of its own has the last word. */
  readonly target?: { readonly file: string; readonly path: Path };
}

export function secretName(path: Path): string {
  const keys = path.map(withoutMark);
  return (keys[0] === '_param' ? keys.slice(1) : keys).join(':');
}

/** The secrets in a pillar or a class. A short number is a setting, and `*` or `!` locks an account. */
export function secretsAmong(parameters: Value | undefined): [Path, string][] {
  const found: [Path, string][] = [];
  walk(parameters, [], (value, path) => {
    const text = typeof value === 'boolean' ? undefined : textOf(value);
    if (text === undefined || /^(\d{0,3}|[*!]+)$/.test(text)) return;
    if (isSecretKey(path) || text.search(passwordInUrl) >= 0) found.push([path, text]);
  });
  return found;
}

/** One node for each list of classes. */
export function distinctPillars(project: Project): ResolvedNode[] {
  const byClasses = new Map(project.nodes.map((node) => [project.contentOf(node).classes.join(), node.name]));
  return [...byClasses.values()].map((name) => project.resolve(name));
}

/** Every secret that the cluster's own files spell out, and every one that its nodes inherit. */
export function secretsInUse(project: Project): UsedSecret[] {
  const isOwnClass = (file: string): boolean =>
    file.startsWith(clusterFolder(project.cluster ?? '')) && project.isEditable(file);
  const found = new Map<string, UsedSecret>();
  const add = (file: string | undefined, path: Path, value: string): void => {
    if (/(?<!\\)\$[{[]/.test(value)) return;
    const name = secretName(path);
    found.set(`${file} ${name}`, {
      name,
      value,
      target: file ? { file, path: ['parameters', ...path] } : undefined,
    });
  };

  for (const { file, parameters } of clusterSources(project))
    if (isOwnClass(file)) for (const [path, value] of secretsAmong(parameters)) add(file, path, value);
  for (const { file, hostname } of project.nodes) {
    if (!mentionsSecrets.test(project.model.files.get(file) ?? '')) continue;
    // What the Salt master wrote there follows the declaration.
    const declared = project.declarations.byHostname.get(hostname)?.params;
    for (const [path, value] of secretsAmong(sourceOf(project, file).parameters))
      if (!declared?.has(secretName(path))) add(file, path, value);
  }

  const nodes = distinctPillars(project);
  /** The first class after `origin` that no node has without it, so that the secret reaches no further node. */
  const overrider = ({ mergeOrder }: ResolvedNode, origin: string): string | undefined => {
    const later = mergeOrder.slice(mergeOrder.lastIndexOf(origin) + 1).filter(isOwnClass);
    const isNarrow = (file: string): boolean =>
      nodes.every((node) => node.mergeOrder.includes(origin) || !node.mergeOrder.includes(file));
    return later.find(isNarrow) ?? later.at(-1);
  };
  for (const node of nodes) {
    for (const [path] of secretsAmong(node.parameters)) {
      const origin = originChain(project.inventory, node, path).at(-1);
      const value = textOf(origin?.raw);
      if (!origin || value === undefined || origin.file === node.file) continue;
      const { file, sourcePath, pillarPath } = origin;
      // reclass cannot override a constant, or one item of a list.
      const isFixed = sourcePath.some((step) => typeof step === 'number' || step.startsWith('='));
      if (isOwnClass(file)) add(file, sourcePath.slice(1), value);
      else add(isFixed ? undefined : overrider(node, file), pillarPath, value);
    }
  }
  return [...found.values()];
}

export interface Secret {
  /** Its name under `_param`. */
  readonly name: string;
  readonly value: string;
  readonly place: Place;
}

/** By a secret's name or path: another system checks it, so a new value would only lock the cluster out. */
export const foreignCredential =
  /openstack|cloudprovider|externaldns|keystone|registry|pull|(?<!kube[-_]|ha)proxy|ipmi|power|bmc|smtp|mail|ldap|slack|wireless|:client:|(?:api|access)_key|(?<![a-z])(?:aws|azure|gce|s3|github|gitlab|vsphere|vault)(?![a-z])/;

/** The secrets that the cluster's own classes spell out, and that it is free to choose. */
export function findSecrets(project: Project): Secret[] {
  return clusterSources(project).flatMap(({ file, parameters }) => {
    const params = dig(parameters, '_param');
    return entriesOf(params).flatMap(([name, raw]) => {
      if (!/password|token|secret/.test(name) || !keyAt(project.target.keys, ['_param', name])?.secret)
        return [];
      const value = textOf(raw) ?? '';
      const isHashed = name.endsWith('_hash') || dig(params, `${name}_hash`) !== undefined;
      if (isHashed || foreignCredential.test(name) || /(?<!\\)\$\{/.test(value)) return [];
      return [{ name, value, place: placeIn(project, file, ['parameters', '_param', name]) }];
    });
  });
}
