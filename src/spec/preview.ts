import { secretMask } from '../yaml/secret-keys';
import type { Range } from '../yaml/source';
import type { Path } from '../yaml/value';

/** The revisions of salt-formula-kubernetes that the previews know, oldest first. */
export const formulaRevisions = ['2017.09', '2018.02', '2018.11'] as const;
export type FormulaRevision = (typeof formulaRevisions)[number];

/** What is left out is detected from the pillar. */
export interface RenderOptions {
  readonly formula?: FormulaRevision;
  /** Such as `1.11`, `1.11.3` or `v1.11.3-2`. */
  readonly kubernetesVersion?: string;
}

/** A reason why Salt would not write a file, or would write one that cannot be read. */
export interface PreviewError {
  /** One sentence that names the pillar key, and not the file. */
  readonly message: string;
  readonly path: Path;
}

/** What one line of a preview is for. */
export interface Annotation {
  /** Counts from 1. */
  readonly line: number;
  readonly help: string;
  /** The pillar key that decides the line, whether set or not. None where the formula fixes it. */
  readonly path?: Path;
  /** The key is not set, so the line shows the formula's default. */
  readonly isDefault?: boolean;
}

/** A file as Salt writes it on a node, less the formula's comments. */
export interface Preview {
  readonly path: string;
  readonly language: 'shell' | 'json' | 'yaml' | 'plaintext';
  /** Undefined where Salt would not write the file; `errors` then says why. */
  readonly text?: string;
  readonly errors: readonly PreviewError[];
  /** Each thing that the real file may hold and the preview does not, as a sentence. */
  readonly incomplete: readonly string[];
  readonly annotations: readonly Annotation[];
  /** The parts of `text` to mask, in order. */
  readonly secrets: readonly Range[];
}

/** A line of a file, before it is joined into a preview. */
export interface Line {
  readonly text: string;
  readonly help?: string;
  readonly key?: { readonly path: Path; readonly isDefault: boolean };
  /** The pillar's value, where the line holds one that may be or contain a secret. */
  readonly value?: string;
}

/** The preview's text with dots for its secrets. Every line keeps its number. */
export function maskSecrets({ text = '', secrets }: Pick<Preview, 'text' | 'secrets'>): string {
  return secrets.reduceRight(
    (masked, { start, end }) =>
      masked.slice(0, start) + masked.slice(start, end).replace(/.+/g, secretMask) + masked.slice(end),
    text,
  );
}
