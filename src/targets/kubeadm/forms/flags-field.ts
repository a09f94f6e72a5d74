import { openPairsField } from '../../../edit/fields/field-value';
import type { FormSetting } from '../../../edit/fields/form';
import type { Project } from '../../../project/project';
import type { Scope } from '../../../spec/cluster-node';
import { wholeCluster } from '../../../spec/setting';
import { pillarOf } from '../../linux/network/host-interface';
import { rowsAt, type TableName } from '../../programs/tables';
import { minorOf } from '../upstream/minor-of';
import { keysAt } from './field-at';
import { typeNames } from './typed-value';

export function minorIn(project: Project): number {
  return minorOf(pillarOf(project, wholeCluster) ?? null);
}

interface Flags {
  /** The mapping's key under `kubeadm`. */
  readonly name: string;
  readonly label: string;
  readonly help: string;
  readonly noun: string;
  /** Lists the program's flags, for completion. */
  readonly table?: TableName;
}

/** A program's flags, typed with or without their dashes. */
export function flagsField(project: Project, scope: Scope, flags: Flags): FormSetting {
  const { name, label, help, noun, table } = flags;
  const names = [...(table ? rowsAt(table, minorIn(project)) : [])].map(([flag, type]) => ({
    name: flag,
    type: typeNames[type] ?? 'value',
    values: type === 'bool' ? ['true', 'false'] : undefined,
  }));
  return {
    id: name,
    label,
    help,
    input: { kind: 'pairs', noun, keyFormat: 'flag', names },
    ...openPairsField(project, scope, (...flag) => keysAt(name, ...flag)),
  };
}
