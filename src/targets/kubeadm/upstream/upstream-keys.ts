import type { Key, Keys, KeyType } from '../../../spec/key';
import { kubeletFacts } from '../../programs/kubelet-facts';
import { type Configuration, fieldsOf, type GoField } from '../../programs/schema';
import { lifetimeOf, oldestMinor, rowsAt, type TableName } from '../../programs/tables';
import { clusterFacts } from './cluster-facts';
import { proxyFacts } from './proxy-facts';

/** For each Go type, the key's type, and the help of a field that has none of its own. */
const types: Readonly<Record<string, readonly [KeyType, string]>> = {
  struct: ['mapping', 'A group of settings.'],
  map: ['mapping', 'A mapping whose names you choose.'],
  list: ['list', 'A list.'],
  bool: ['boolean', 'True or false.'],
  string: ['text', 'A text.'],
  int32: ['integer', 'A whole number.'],
  int64: ['integer', 'A whole number.'],
  uint32: ['integer', 'A whole number.'],
  float32: ['any', 'A number.'],
  float64: ['any', 'A number.'],
  duration: ['duration', 'A time, such as 90s or 1h30m.'],
  nanoseconds: ['duration', 'A time, such as 5s.'],
  quantity: ['text', 'A quantity, such as 1Gi.'],
  time: ['text', 'A date and time.'],
};

function withVersions(help: string, table: TableName, name: string): string {
  const { added, removed } = lifetimeOf(table, name);
  return `${help}${added && added > oldestMinor ? ` Since 1.${added}.` : ''}${removed && removed > oldestMinor ? ` Gone in 1.${removed}.` : ''}`;
}

function keysOfRows(table: TableName, keyOf: (value: string) => Key): Keys {
  return Object.fromEntries(
    [...rowsAt(table)].map(([name, value]) => {
      const key = keyOf(value);
      return [name, { ...key, help: withVersions(key.help, table, name) }];
    }),
  );
}

const anyGate: Key = { type: 'boolean', help: 'A feature gate.' };
const anyFlag: Key = { type: 'any', help: 'A flag’s value.' };

/** A mapping of a program's flags, such as `kubeletExtraArgs`. */
export function flagsKey(help: string, program: TableName): Key {
  const flagKey = (type: string): Key => ({ type: 'any', help: types[type]?.[1] ?? anyFlag.help });
  return {
    type: 'mapping',
    help,
    each: anyFlag,
    hasOwnRules: true,
    children: keysOfRows(program, flagKey),
  };
}

function keyOf(field: GoField, table: TableName): Key {
  const [type, usualHelp] = types[field.type] ?? ['any', ''];
  const help = withVersions(field.help ?? usualHelp, table, field.row);
  if (field.flags) return flagsKey(help, field.flags);
  if (field.gates) return { type, help, each: anyGate, children: keysOfRows(field.gates, () => anyGate) };
  const { '*': each, ...children } = Object.fromEntries(
    [...field.children].map(([name, child]) => [name, keyOf(child, table)]),
  );
  return {
    type,
    help,
    ...(field.default !== undefined && { default: field.default }),
    ...(field.range && { range: field.range }),
    ...(field.choices && { choices: field.choices }),
    ...(field.unit && { unit: field.unit }),
    ...(each && { each }),
    ...(field.type === 'struct' && { children }),
    ...(each && field.names && { children: Object.fromEntries(field.names.map((name) => [name, each])) }),
  };
}

function configurationKey(help: string, configuration: Configuration): Key {
  const { children = {} } = keyOf(fieldsOf(configuration), configuration.table);
  const settings = Object.entries(children).filter(([name]) => name !== 'apiVersion' && name !== 'kind');
  return { type: 'mapping', help, children: Object.fromEntries(settings), hasOwnRules: true };
}

// Each holds the fields of every version. The rules say which of them a cluster's own version lacks.
export const upstreamKubeletKey = configurationKey('Fields of KubeletConfiguration.', kubeletFacts);
export const upstreamClusterKey = configurationKey(
  'Fields of kubeadm’s ClusterConfiguration. Each extraArgs is a mapping here.',
  clusterFacts,
);
export const upstreamProxyKey = configurationKey('Fields of KubeProxyConfiguration.', proxyFacts);
