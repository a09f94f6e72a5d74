import { existsSync, readFileSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** A Go file without its comments. Throws ENOENT where the checkout lacks it. */
export function readGo(root, file) {
  return readFileSync(join(root, file), 'utf8').replace(/^\s*\/\*[^]*?\*\/|^\s*\/\/.*$/gm, '');
}

/** Those of the files and folders that exist, tests and other systems apart, as one text. */
export function readAllGo(root, paths) {
  return paths
    .filter((path) => existsSync(join(root, path)))
    .flatMap((path) =>
      statSync(join(root, path)).isFile()
        ? path
        : readdirSync(join(root, path), { recursive: true }).map((file) => join(path, file)),
    )
    .filter((file) => /(?<!_test|_windows|_solaris)\.go$/.test(file))
    .map((file) => readGo(root, file))
    .join('\n');
}

export const staging = (path) => `staging/src/k8s.io/${path}`;

/** The name and Go type of each flag that a source declares with `flag` or `pflag`. */
export function flagsIn(source) {
  const calls = source.matchAll(
    /\.(\w*)VarP?\((\s*.*?,\s+)"([a-z][\w-]*)",|(?<!zap)\.(String|Bool|U?[iI]nt\d*|Float64|Duration)\("([a-z][\w-]*)",/g,
  );
  return [...calls].map(([, type, target, name, plainType, plainName]) =>
    name ? [name, /\bIPVar\b/.test(target) ? 'ip' : type] : [plainName, plainType],
  );
}

/** The types whose values we can judge, by their names in help texts and in Go. */
const judged = {
  bool: 'bool',
  int: 'int64',
  int32: 'int32',
  int64: 'int64',
  uint: 'uint',
  uint32: 'uint',
  uint64: 'uint',
  float: 'float',
  float32: 'float',
  float64: 'float',
  duration: 'duration',
  ip: 'ip',
};

export const flagType = (name) => judged[name.toLowerCase()] ?? 'string';
