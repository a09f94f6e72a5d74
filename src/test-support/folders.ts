import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';

/** Every file under a folder, as a map from path to text. */
export function readFolder(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
  return new Map(
    files.map((file) => [relative(folder, file).split(sep).join('/'), readFileSync(file, 'utf8')]),
  );
}

export function writeFolder(folder, files) {
  for (const [path, content] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

/** Runs `use` on a temporary folder that holds the files. */
export function withFolder(files, use) {
  const folder = mkdtempSync(join(tmpdir(), 'cluster-model-'));
  const remove = () => rmSync(folder, { recursive: true, force: true });
  let result;
  try {
    writeFolder(folder, files);
    result = use(folder);
    return result instanceof Promise ? result.finally(remove) : result;
  } finally {
    if (!(result instanceof Promise)) remove();
  }
}
