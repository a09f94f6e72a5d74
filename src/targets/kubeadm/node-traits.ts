import { displayText } from '../../edit/fields/field-value';
import type { TraitKeeper } from '../../edit/nodes/node-traits';
import { entriesOf, textsOf } from '../../yaml/plain';
import { dig } from '../../yaml/value';
import { ownValues, readOwnMac, setOwnKey, setOwnMac } from '../linux/node-keys';

const labelsPath = ['kubeadm', 'node', 'labels'];
const taintsPath = ['kubeadm', 'node', 'taints'];

export const kubeadmTraits: TraitKeeper = {
  read: (project, node) => ({
    mac: readOwnMac(project, node),
    labels: [...new Map(ownValues(project, node, labelsPath).flatMap(entriesOf))].flatMap(([key, value]) =>
      value === null ? [] : `${key}=${typeof value === 'boolean' ? String(value) : displayText(value)}`,
    ),
    taints: ownValues(project, node, taintsPath).flatMap(textsOf),
  }),

  write(draft, project, node, file, { mac, labels, taints }) {
    if (mac !== undefined) setOwnMac(draft, project, node, file, mac);
    if (labels) {
      // A null, which takes an inherited label away, is no label of the node's and stays.
      const unset = ownValues(project, node, labelsPath)
        .flatMap(entriesOf)
        .filter(([, value]) => value === null);
      const pairs = labels
        .map((label) => label.split('='))
        .map(([key = '', value = '']) => [key, value] as const);
      const all = new Map([...unset, ...pairs]);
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
