import { numberOf } from '../../../spec/numbers';
import { PillarKey } from '../../../spec/pillar-key';
import { pythonStr } from '../../../yaml/python';
import type { Value } from '../../../yaml/value';
import { isUnset } from '../../programs/scalar-refusal';
import type { GoField } from '../../programs/schema';
import { printDuration, printQuantity } from '../upstream/go-print';
import { listItemsOf, membersOf, type Tree, valueOfTree } from './tree';

/** What Go prints for a field that is never left out. */
const zeros: Readonly<Record<string, Tree>> = {
  struct: {},
  string: '',
  duration: '0s',
  quantity: '0',
  nanoseconds: 0,
  int32: 0,
  int64: 0,
  uint32: 0,
};

function reprintedScalar({ type }: GoField, value: Value): Value {
  if (type === 'quantity') return printQuantity(pythonStr(numberOf(value) ?? value));
  return typeof value === 'string' && ['duration', 'nanoseconds'].includes(type)
    ? printDuration(value)
    : value;
}

function reprintedStruct(field: GoField, given: [string, Tree][], usual: Tree | undefined): Tree {
  const [own, below] = [new Map(given), new Map(membersOf(usual))];
  return Object.fromEntries(
    [...field.children].map(([name, child]) => [name, reprinted(child, own.get(name), below.get(name))]),
  );
}

/**
 * A document after kubeadm has read it into Go's types, filled its gaps from `usual`, and printed it again.
 * Unknown fields and most zeros go, and other zeros appear. What has the wrong type stays as it is.
 */
export function reprinted(field: GoField, given: Tree | undefined, usual?: Tree): Tree | undefined {
  const isSet = given !== undefined && !isUnset(field, valueOfTree(given));
  const tree = (isSet ? given : usual) ?? (field.isAlwaysPrinted ? zeros[field.type] : undefined);
  const [members, items, each] = [membersOf(tree), listItemsOf(tree), field.children.get('*')];
  if (members && field.type === 'struct') return reprintedStruct(field, members, usual);
  if ((members ?? items)?.length === 0 && !field.isAlwaysPrinted) return undefined;
  if (members && each)
    return Object.fromEntries(members.map(([name, member]) => [name, reprinted(each, member)]));
  if (items && each) return items.map((item) => reprinted(each, item) ?? item);
  return tree instanceof PillarKey ? tree.withValue(reprintedScalar(field, tree.value ?? null)) : tree;
}
