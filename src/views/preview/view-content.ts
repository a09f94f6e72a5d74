import { SecretMask } from '../../language/mask-secrets';
import type { ResolvedNode } from '../../reclass/resolved-node';
import { maskSecrets, type Preview } from '../../spec/preview';
import type { OfferedView } from '../../targets/offered-view';
import { printYaml } from '../../yaml/print';
import type { Path, Value } from '../../yaml/value';
import { lineOfPath, pillarLines } from './pillar-text';

/** A text to show, with all that is to be said about it. */
export interface ViewContent extends Omit<OfferedView, 'path' | 'secrets'> {
  /** What to call a download of it. */
  readonly fileName: string;
  readonly hasSecrets: boolean;
  readonly isMasked?: boolean;
  /** The line to open at. */
  readonly focusLine?: number;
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
    focusLine: lineOfPath(lines, focus),
  };
}

export function classesContent({ name, mergeOrder }: ResolvedNode): ViewContent {
  return { ...plain, fileName: `${name}.merge-order.yml`, text: printYaml(mergeOrder), hasSecrets: false };
}

/** Every line keeps its number. */
export function maskedText(preview: Pick<Preview, 'text' | 'secrets'>, mask: SecretMask): string {
  return mask.text(mask.isRevealed ? (preview.text ?? '') : maskSecrets(preview));
}

export function previewContent(preview: OfferedView, pillar: Value, revealSecrets: boolean): ViewContent {
  const { path, secrets, text, ...rest } = preview;
  const mask = new SecretMask([pillar], revealSecrets);
  return {
    ...rest,
    fileName: path,
    text: text && maskedText(preview, mask),
    hasSecrets: secrets.length > 0 || mask.hasFoundAny,
    isMasked: !revealSecrets,
  };
}
