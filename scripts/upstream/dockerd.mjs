import { flagsIn, readAllGo } from './go-source.mjs';

/** Where one version or another keeps its options. */
const sources = [
  'cmd/dockerd',
  'cli/flags',
  'daemon/command',
  'daemon/config',
  'daemon/pkg/registry/config.go',
  ...['config', 'config_unix', 'config_common_unix'].flatMap((name) => [
    `daemon/${name}.go`,
    `registry/${name}.go`,
  ]),
];

const types = [
  [/^\[\](net\.IP|netip\.Addr)$/, 'list ip'],
  [/^\[\]string$/, 'list string'],
  [/^\[\]|PoolsOpt$/, 'list map'],
  [/^map\[string\]string$/, 'map string'],
  [/^map\[string\]bool$/, 'map bool'],
  [/^map\[/, 'map map'],
  [/^(net\.IP|netip\.Addr)$/, 'ip'],
  [/^bool$/, 'bool'],
  [/^u?int\d*$/, 'int'],
  [/^string$|Format$/, 'string'],
  [/MemBytes$/, 'size'],
  [/./, 'map'],
];

/**
 * The keys of daemon.json with their types. dockerd refuses a key that no flag vouches for, and a flag's
 * name that no field has is `ignored`.
 */
export function readDockerdKeys(root) {
  const source = readAllGo(root, sources).replace(/^type Builder\w+ struct \{$[^]*?^\}/gm, '');
  const untagged = source.replace(/`json:.*?`/g, '');
  const olderFlags = [...untagged.matchAll(/\[\]string\{.*?"-([a-z][\w-]+)"\}/g)].map(([, name]) => name);
  const flags = olderFlags.length > 0 ? olderFlags : flagsIn(untagged).map(([name]) => name);
  const rows = Object.fromEntries(flags.map((name) => [name, 'ignored']));
  for (const [, goType, name] of source.matchAll(/\*?(\S+)\s+`json:"([a-z][\w-]*)/g)) {
    const type = types.find(([pattern]) => pattern.test(goType))[1];
    const isVouchedFor = [name, name.replace(/s$/, '')].some(
      (each) => flags.includes(each) || untagged.includes(`"${each}"`),
    );
    // The keys of a struct are looked up in place of its own.
    if (isVouchedFor || type === 'map') rows[name] = type;
  }
  return rows;
}
