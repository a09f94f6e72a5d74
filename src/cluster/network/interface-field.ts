import type { Scope } from '../cluster-node';
import type { FieldValue, Input } from '../fields/input';
import type { Setting } from '../fields/setting';
import { InterfaceEditor, interfaceTargets, type HostInterface } from './host-interface';

type Write = (editor: InterfaceEditor, value: FieldValue) => void;
type Details = Omit<Partial<Setting>, 'write'> & { readonly write?: Write };

export type FieldMaker = (key: string, label: string, input: Input, details?: Details) => Setting;

/** Makes the fields for the keys of one interface. */
export function fieldMaker(scope: Scope, each: HostInterface): FieldMaker {
  return (key, label, input, { write, ...details } = {}) => ({
    id: `${each.key}:${key}`,
    label,
    input,
    targets: interfaceTargets(scope, each.key, key),
    follow: false,
    ...details,
    write: write && ((draft, _, value) => write(new InterfaceEditor(draft, scope), value)),
  });
}
