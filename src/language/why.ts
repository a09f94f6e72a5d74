import type { Project } from '../project/project';
import { explain, type Setter } from '../reclass/explain';
import type { Place } from '../reclass/files';
import type { ResolvedNode } from '../reclass/resolved-node';
import { keyAt } from '../spec/describe-key';
import { printYaml } from '../yaml/print';
import { dig, isList, isMapping, type Path, type Value } from '../yaml/value';
import { SecretMask } from './mask-secrets';

export interface WhySource {
  readonly place: Place;
  /** The value as the file has it, in YAML. */
  readonly written: string;
  /** `merged` is one of several parts that together make a mapping or a list. */
  readonly fate: 'wins' | 'merged' | 'overridden';
  readonly note: string;
}

/** Why a key of a node's pillar has its value. */
export interface Why {
  readonly path: Path;
  /** YAML; undefined where the node has no such key. */
  readonly value: string | undefined;
  readonly help: string | undefined;
  /** In merge order. */
  readonly sources: readonly WhySource[];
  /** The same for each reference in the value that won. */
  readonly references: readonly Why[];
}

const mostLines = 8;
const mostReferences = 40;

export function shortYaml(value: Value): string {
  const lines = printYaml(value).trimEnd().split('\n');
  const rest = lines.length - mostLines;
  return (rest > 1 ? [...lines.slice(0, mostLines), `# and ${rest} more lines`] : lines).join('\n');
}

export function winningPlace(project: Project, node: ResolvedNode, path: Path): Place | undefined {
  const winner = explain(project.inventory, node, path).setters.findLast(({ wins }) => wins);
  return winner && { file: winner.file, line: winner.line };
}

function noteOn(project: Project, { prefix, via, file }: Setter): string {
  const notes = [
    prefix === 'override' && 'replaces what came before, by its ~',
    prefix === 'constant' && 'constant, by its =',
    ...via.map(
      (parent) =>
        `brought in by ${parent.pillarPath.join(':')} at ${parent.file.split('/').at(-1)}:${parent.line}`,
    ),
    project.isStandIn(file) && 'a stand-in class',
  ];
  return notes.filter(Boolean).join('; ');
}

export function why(project: Project, args: { node: string; path: Path; revealSecrets?: boolean }): Why {
  const node = project.resolve(args.node);
  const mask = new SecretMask([node.parameters], args.revealSecrets);
  // Each reference is followed once, which also ends a cycle.
  const followed = new Set([args.path.join(':')]);
  const isNew = (path: Path): boolean =>
    followed.size <= mostReferences && !followed.has(path.join(':')) && Boolean(followed.add(path.join(':')));

  function whyOf(path: Path): Why {
    const { setters } = explain(project.inventory, node, path);
    const winners = setters.filter(({ wins }) => wins);
    const value = dig(node.parameters, ...path);
    const isJoint = winners.length > 1 && (isMapping(value) || isList(value));
    return {
      path,
      value: value === undefined ? undefined : shortYaml(mask.value(value, path)),
      help: path.length > 0 ? keyAt(project.target.keys, path)?.help : undefined,
      sources: setters.map((setter) => ({
        place: { file: setter.file, line: setter.line },
        written: shortYaml(mask.value(setter.raw, path)),
        fate: setter.wins ? (isJoint ? 'merged' : 'wins') : 'overridden',
        note: noteOn(project, setter),
      })),
      references: winners
        .flatMap(({ references }) =>
          references.flatMap((used) => (used.path && isNew(used.path) ? [used.path] : [])),
        )
        .map(whyOf),
    };
  }
  return whyOf(args.path);
}
