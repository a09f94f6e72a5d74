import { editValue } from './editing/edit-value';
import { reconcileMembers } from './editing/reconcile';
import { SourceText } from './editing/source-text';
import { spellOutAliases } from './editing/spell-out-aliases';
import { type YamlEdit, YamlEditError } from './editing/yaml-edit';
import { parseYaml } from './parse';
import { valueLines } from './print';
import { sameValue } from './python';
import type { YamlDocument } from './source';
import type { Value } from './value';

export { YamlEditError, type YamlEdit };

/**
 * Makes the edits in order, in one pass over the text, and leaves every other byte alone.
 * Throws a YamlEditError unless the result reads back as exactly the value asked for.
 */
export function editYaml(text: string, edits: readonly YamlEdit[]): string {
  if (edits.length === 0) return text;
  let document = parseYaml(text);
  const [error] = document.errors;
  if (error) throw new YamlEditError(`The YAML has a syntax error: ${error.message}`, error.start);
  const wanted = editValue(document.value, edits);
  // A second pass mends a block scalar that gained or lost the file's last line break.
  for (let pass = 0; document.errors.length === 0; pass++) {
    if (sameValue(document.value, wanted)) return document.text;
    if (pass === 2) break;
    document = parseYaml(rewrite(document, wanted), document);
  }
  throw new YamlEditError('This YAML cannot be changed in place without changing other values.');
}

function rewrite(document: YamlDocument, wanted: Value): string {
  const { root, value } = document;
  const source = new SourceText(document);
  if (!root || !reconcileMembers(source, root, value, wanted)) {
    const lines = wanted === null ? [] : valueLines(wanted, source.layout);
    if (!root || root.start === root.end) source.insertLines(source.text.length, lines, 0);
    else {
      source.insertLines(source.lineStart(root.start), lines, 0);
      source.replace(source.lineStart(root.start), source.nextLine(root.end), '');
    }
  }
  if (root) spellOutAliases(source, root);
  return source.result();
}

/** Spells a text so that reclass takes its `${` and `$[` as text. */
export function escapeReferences(text: string): string {
  if (/\\\$[{[]|\$[{[]\\\\[}\]]/.test(text)) {
    throw new YamlEditError(
      'reclass cannot hold a backslash next to ${ or $[ as text. Leave the backslash out.',
    );
  }
  return text.replace(/\$[{[]/g, '\\$&');
}
