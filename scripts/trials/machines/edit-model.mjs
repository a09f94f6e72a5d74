// usage: edit-model.mjs FILE KEY YAML ...   Sets each key under `parameters`, or deletes it if YAML is empty.
import { readFileSync, writeFileSync } from 'node:fs';
import process from 'node:process';
import { parse, parseDocument } from 'yaml';

const [file, ...pairs] = process.argv.slice(2);
const document = parseDocument(readFileSync(file, 'utf8'));
for (let at = 0; at < pairs.length; at += 2) {
  const path = ['parameters', ...pairs[at].split(':')];
  if (pairs[at + 1] !== '') document.setIn(path, document.createNode(parse(pairs[at + 1])));
  else if (document.hasIn(path)) document.deleteIn(path);
}
writeFileSync(file, String(document));
