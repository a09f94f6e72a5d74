import { SecretMask } from '../../language/mask-secrets';
import type { ResolvedNode } from '../../reclass/resolved-node';
import { versionText } from '../../spec/kubernetes-version';
import type { FormulaRevision, Preview } from '../../spec/preview';
import { renderTarget } from '../../targets/salt/render/detect';
import { maskSecrets } from '../../targets/salt/render/secrets';
import { printYaml } from '../../yaml/print';
import type { Path, Value } from '../../yaml/value';
import { lineOf, pillarLines } from './pillar-text';

/** A text to show, with all that is to be said about it. */
export interface ViewContent extends Omit<Preview, 'path' | 'secrets'> {
  /** What to call a download of it. */
  readonly fileName: string;
  readonly hasSecrets: boolean;
  readonly isMasked?: boolean;
  /** The line to open at. */
  readonly focusLine?: number;
  /** What the model itself says, for a file that depends on these. */
  readonly detected?: { formula: FormulaRevision; version: string; isVersionAssumed: boolean };
  /** The kubelet that the text is for, and why it refuses each of the formula's flags that it does. */
  readonly kubelet?: string;
  readonly refused?: readonly string[];
}

const plain = { language: 'yaml', errors: [], incomplete: [], annotations: [] } as const;

export function pillarContent(node: ResolvedNode, revealSecrets: boolean, focus: Path = []): ViewContent {
  const mask = new SecretMask([node.parameters], revealSecrets);
  const lines = pillarLines(node.parameters, (value, path) => mask.value(value, path));
  return {
    ...plain,
    fileName: `${node.name}.pillar.yml`,
    text: `${lines.map(({ text }) => text).join('\n')}\n`,
    hasSecrets: mask.hasFoundAny,
    isMasked: !revealSecrets,
    focusLine: lineOf(lines, focus),
  };
}

export function classesContent({ name, mergeOrder }: ResolvedNode): ViewContent {
  return { ...plain, fileName: `${name}.merge-order.yml`, text: printYaml(mergeOrder), hasSecrets: false };
}

export function previewContent(preview: Preview, pillar: Value, revealSecrets: boolean): ViewContent {
  const { path, secrets, text, ...rest } = preview;
  const mask = new SecretMask([pillar], revealSecrets);
  return {
    ...rest,
    fileName: path,
    text: text && mask.text(revealSecrets ? text : maskSecrets(preview)),
    hasSecrets: secrets.length > 0 || mask.hasFoundAny,
    isMasked: !revealSecrets,
  };
}

export function detectedFor(pillar: Value, formula?: FormulaRevision): ViewContent['detected'] {
  const { version, isVersionAssumed } = renderTarget(pillar, { formula });
  return { formula: renderTarget(pillar).formula, version: versionText(version), isVersionAssumed };
}
