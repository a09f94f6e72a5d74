import { displayText } from '../../edit/fields/field-value';
import { readField } from '../../edit/fields/read-field';
import { writeField } from '../../edit/fields/write-field';
import type { TraitKeeper } from '../../edit/traits/node-traits';
import { entriesOf, textsOf } from '../../yaml/plain';
import { dig, type Value } from '../../yaml/value';
import { ownValues, readOwnMac, setOwnKey, setOwnMac } from '../linux/node-keys';

const labelsPath = ['kubeadm', 'node', 'labels'];
const taintsPath = ['kubeadm', 'node', 'taints'];

const labelsIn = (values: readonly (Value | undefined)[]): string[] =>
  [...new Map(values.flatMap(entriesOf))].flatMap(([key, value]) =>
    value === null ? [] : `${key}=${displayText(value)}`,
  );

const pairsOf = (labels: readonly string[]): (readonly [string, string])[] =>
  labels.map((label) => label.split('=')).map(([key = '', value = '']) => [key, value]);

export const kubeadmTraits: TraitKeeper = {
  marksIn: (pillar) => ({
    labels: labelsIn([dig(pillar, ...labelsPath)]),
    taints: textsOf(dig(pillar, ...taintsPath)),
  }),

  writeGroup(draft, group, { labels, taints }) {
    const scope = { kind: 'group', group } as const;
    for (const [key, value] of pairsOf(labels))
      writeField(draft, scope, [{ role: 'compute', path: [...labelsPath, key] }], value, { follow: false });
    const keys = [{ role: 'compute', path: taintsPath }] as const;
    const present = textsOf(readField(draft.project, scope, keys).value);
    if (taints.length > 0) writeField(draft, scope, keys, [...new Set([...present, ...taints])]);
  },

  read: (project, node) => ({
    mac: readOwnMac(project, node),
    labels: labelsIn(ownValues(project, node, labelsPath)),
    taints: ownValues(project, node, taintsPath).flatMap(textsOf),
  }),

  write(draft, project, node, file, { mac, labels, taints }) {
    if (mac !== undefined) setOwnMac(draft, project, node, file, mac);
    if (labels) {
      // A null, which takes an inherited label away, is no label of the node's and stays.
      const unset = ownValues(project, node, labelsPath)
        .flatMap(entriesOf)
        .filter(([, value]) => value === null);
      const all = new Map([...unset, ...pairsOf(labels)]);
      setOwnKey(draft, project, node, file, labelsPath, all.size > 0 ? all : undefined);
    }
    if (taints) {
      // Lists add up across classes, and a Node cannot have a taint twice.
      const own = this.read(project, node).taints;
      const present = textsOf(dig(project.resolve(node.name).parameters, ...taintsPath));
      const fresh = taints.filter((taint) => own.includes(taint) || !present.includes(taint));
      setOwnKey(draft, project, node, file, taintsPath, fresh.length > 0 ? fresh : undefined);
    }
  },
};
