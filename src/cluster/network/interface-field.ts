import type { Scope } from '../cluster-node';
import type { FieldValue, Input } from '../fields/input';
import type { Setting } from '../fields/setting';
import { interfaceTargets, type HostInterface } from './host-interface';
import { editInterfaces, type InterfaceEditor } from './interface-editor';

interface Details extends Partial<Setting> {
  /** In place of `write`. It gets the interface as the editor's scope has it. */
  readonly edit?: (editor: InterfaceEditor, own: HostInterface, value: FieldValue) => void;
  readonly restacks?: boolean;
}

export type FieldMaker = (key: string, label: string, input: Input, details?: Details) => Setting;

/** Makes the fields for the keys of one interface. */
export function fieldMaker(scope: Scope, each: HostInterface): FieldMaker {
  return (key, label, input, { edit, restacks, ...details } = {}) => ({
    id: `${each.key}:${key}`,
    label,
    input,
    targets: interfaceTargets(scope, each.key, key),
    follow: false,
    write:
      edit &&
      ((draft, _, value) =>
        editInterfaces(
          draft,
          scope,
          (editor) => {
            const own = editor.named(each.name);
            if (own) edit(editor, own, value);
          },
          restacks,
        )),
    ...details,
  });
}
