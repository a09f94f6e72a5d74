/** The grammar for a file of the model. */
export function languageOf(file: string): string {
  if (/\.(ya?ml|sls)$/.test(file)) return 'yaml';
  if (file.endsWith('.json')) return 'json';
  return /\.(sh|env)$/.test(file) ? 'shell' : 'plaintext';
}
