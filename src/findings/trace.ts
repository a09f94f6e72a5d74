import { placeIn } from '../edit/sources';
import type { Project } from '../project/project';
import { classMappingPath } from '../project/storage/class-mapping';
import { type Declaration, declarationsPath } from '../project/storage/declarations';
import { type Origin, originChain } from '../reclass/origin';
import type { ResolvedNode } from '../reclass/resolved-node';
import type { ClusterNode } from '../spec/cluster-node';
import { entriesOf, textOf } from '../yaml/plain';
import { dig, type Path } from '../yaml/value';
import type { RuleProblem, SourceLine } from './rule';

export interface Trace {
  readonly site: SourceLine;
  /** The pillar keys that the value went through. */
  readonly paths: readonly Path[];
  /** It went through the node's own file, so it holds for no other node. */
  readonly isPersonal: boolean;
  /** It ends in a class that only stands in for the real one. */
  readonly isGuess: boolean;
}

type Part = RuleProblem['part'];

const deepestTrace = 12;

/** The line on which an entry of a file begins. */
export function siteOf(project: Project, file: string, sourcePath: Path): SourceLine {
  const raw = dig(project.documentOf(file).value, ...sourcePath);
  return { ...placeIn(project, file, sourcePath), sourcePath, raw };
}

/** The declaration that a node's file is written from. Its name tells, since its hostname may be the mistake. */
export function declarationOf(project: Project, { name, hostname }: ClusterNode): Declaration | undefined {
  const { byHostname } = project.declarations;
  return byHostname.get(name.startsWith(`${hostname}.`) ? hostname : (name.split('.')[0] ?? name));
}

/** Where the Salt master takes a value from, when it writes this entry of a node's file. */
function declaringKey(project: Project, node: ResolvedNode, origin: Origin): Path | undefined {
  const listing = project.findNode(node.name);
  const master = project.master?.parameters;
  const [top, ...rest] = origin.pillarPath;
  const key =
    top === '_param' ? ['params', ...rest] : top === 'linux' && rest[0] === 'system' ? rest.slice(1) : [];
  if (!listing || origin.file !== listing.file || key.length === 0) return undefined;
  if (listing.source === 'example') {
    const rules = entriesOf(dig(master, ...classMappingPath));
    return rules
      .map(([name]) => [...classMappingPath, name, 'node_param', ...rest])
      .findLast((path) => dig(master, ...path));
  }
  if (!listing.file.startsWith('nodes/_generated/')) return undefined;
  const declaration = declarationOf(project, listing);
  const written = textOf(origin.raw);
  const entries = (declaration?.keys ?? []).map((name) => [...declarationsPath, name]);
  const repeated = declaration?.repeat && textOf(declaration.params.get(String(rest[0]))) === written;
  return (
    entries.map((entry) => [...entry, ...key]).findLast((path) => textOf(dig(master, ...path)) === written) ??
    entries
      .map((entry) => (top === '_param' ? [...entry, 'repeat', ...key] : [...entry, ...key]))
      .findLast((path) => (repeated || listing.source === 'derived') && dig(master, ...path) !== undefined)
  );
}

/** Follows a value through references, into the parts of a text, and from a generated file to its declaration. */
function follow(project: Project, node: ResolvedNode, path: Path, part: Part, depth = 0): Origin[] {
  const chain = originChain(project.inventory, node, path);
  const last = chain.at(-1);
  if (!last || depth > deepestTrace) return chain;

  const declared = declaringKey(project, node, last);
  if (declared && project.master)
    return [...chain, ...follow(project, project.master, declared, part, depth + 1)];
  if (typeof last.raw !== 'string' || (!part && project.isOwn(last.file))) return chain;
  for (const [, reference = ''] of last.raw.matchAll(/\$\{([^${}]+)\}/g)) {
    const text = textOf(dig(node.parameters, ...reference.split(':')));
    if (text === undefined || (part && !part(text))) continue;
    const further = follow(project, node, reference.split(':'), part, depth + 1);
    if (further.some((origin) => project.isOwn(origin.file))) return [...chain, ...further];
  }
  return chain;
}

function keyOrigin(project: Project, node: ResolvedNode, path: Path): Origin[] {
  for (let length = path.length; length > 0; length--) {
    const start = path.slice(0, length);
    if (dig(node.parameters, ...start) === undefined) continue;
    const chain = originChain(project.inventory, node, start);
    // For a key that is absent, the mapping that should hold it may be given by reference.
    return length === path.length ? chain.slice(0, 1) : chain;
  }
  return [];
}

/** The line where the user should mend a problem: the last of their own on the way to the value. */
export function trace(project: Project, node: ResolvedNode, problem: RuleProblem): Trace {
  const { path = [], related = [], isAboutKey, part } = problem;
  const isSet = (key: Path): boolean => dig(node.parameters, ...key) !== undefined;
  const main =
    isAboutKey || !isSet(path) ? keyOrigin(project, node, path) : follow(project, node, path, part);
  const chains = [main, ...related.filter(isSet).map((key) => follow(project, node, key, undefined))];
  const blamed =
    chains.map((chain) => chain.findLast(({ file }) => project.isOwn(file))).find(Boolean) ??
    main.findLast(({ file }) => !file.startsWith('nodes/'));
  // A fix is meant for the entry at `path`, and must not be applied to a related one.
  const { sourcePath, raw, ...place } = blamed
    ? siteOf(project, blamed.file, blamed.sourcePath)
    : siteOf(project, node.file, []);
  return {
    site: blamed && main.includes(blamed) ? { ...place, sourcePath, raw } : place,
    paths: main.map((origin) => origin.pillarPath),
    isPersonal: !blamed || chains.some((chain) => chain.some(({ file }) => file === node.file)),
    isGuess: chains.some((chain) => project.isStandIn(chain.at(-1)?.file ?? '')),
  };
}

/** The line on which a key of a node's pillar is written. */
export function keySite(project: Project, node: ResolvedNode, path: Path): SourceLine {
  return trace(project, node, { message: '', path, isAboutKey: true }).site;
}
