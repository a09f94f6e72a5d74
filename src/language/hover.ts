import { nodeForFile } from '../project/file-context';
import type { Project } from '../project/project';
import type { ResolvedNode } from '../reclass/resolved-node';
import { keyAt } from '../spec/describe-key';
import type { Key } from '../spec/key';
import { dig, isMapping, type Path } from '../yaml/value';
import { SecretMask } from './mask-secrets';
import type { Span } from './secret-spans';
import { type Caret, symbolAt } from './symbol-at';
import { shortYaml, winningPlace } from './why';

export interface Hover {
  readonly span: Span;
  /** The key or the class. */
  readonly title: string;
  readonly summary: string;
  /** YAML. */
  readonly value?: string;
  readonly notes: readonly string[];
}

/** What the schema says of a key, in sentences. */
function keyHelp(known: Key, path: Path): string[] {
  const key = path.length > 0 ? keyAt(known, path) : undefined;
  const sentences = [
    key?.help,
    key?.choices && `One of: ${key.choices.join(', ')}.`,
    key?.unit && `Unit: ${key.unit}.`,
    key?.default !== undefined && `Default: ${key.default}.`,
    key?.movedTo && `Formula 2018.11 reads ${key.movedTo.join(':')} instead.`,
    key?.unread && 'No revision of the formula reads it.',
  ];
  return sentences.filter((sentence) => typeof sentence === 'string');
}

function sourceNotes(project: Project, node: ResolvedNode, path: Path, caret: Caret): string[] {
  const place = winningPlace(project, node, path);
  const isHere = place?.file === caret.file && place.line === caret.line;
  return [
    ...(place && !isHere ? [`Set in ${place.file}, line ${place.line}.`] : []),
    ...(node.mergeOrder.includes(caret.file) ? [] : ['That node does not include this file.']),
  ];
}

export function hoverAt(project: Project, caret: Caret): Hover | undefined {
  const symbol = symbolAt(project, caret);
  if (!symbol) return undefined;
  const { span } = symbol;
  if (symbol.kind === 'class') {
    const file = project.inventory.classFile(symbol.name);
    const notes = file && project.isStandIn(file) ? ['A bundled class stands in for it.'] : [];
    return {
      span,
      title: symbol.name,
      summary: file ? `is ${file}` : 'is not a class of this model.',
      notes,
    };
  }

  const { path } = symbol;
  const title = path.join(':');
  const help = [keyHelp(project.target.keys, path).join(' ')].filter(Boolean);
  const chosen = nodeForFile(project, caret);
  const node = chosen && project.resolve(chosen.name);
  const value = dig(node?.parameters, ...path);
  const isSection = symbol.kind === 'key' && (value === undefined || isMapping(value));
  if (!chosen || !node || isSection)
    return help.length > 0 ? { span, title, summary: '', notes: help } : undefined;

  const notes = [...sourceNotes(project, node, path, caret), ...help];
  if (value === undefined) return { span, title, summary: `is not set on ${chosen.hostname}.`, notes };
  const shown = new SecretMask([node.parameters], caret.revealSecrets).value(value, path);
  return { span, title, summary: `on ${chosen.hostname}`, value: shortYaml(shown), notes };
}
