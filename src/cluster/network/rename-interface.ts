import { textOf } from '../../yaml/plain';
import { dig, isList } from '../../yaml/value';
import { listOf } from '../fields/field-value';
import { narrowerOverrides } from '../fields/narrower-overrides';
import { referenceIn } from '../fields/raw-value';
import { readField } from '../fields/read-field';
import { target } from '../fields/setting';
import { Vantage } from '../fields/vantage';
import { writeField } from '../fields/write-field';
import { withoutMark } from '../key-marks';
import { interfaceTargets, type HostInterface, type InterfaceEditor } from './host-interface';
import { requireFreeName } from './stacking';
import { followVipInterface } from './vip-interface';
import { refuseVrouter } from './vrouter-device';

/** The key itself can change only where no other class adds to the entry. */
function renameKey(editor: InterfaceEditor, key: string, name: string): boolean {
  const { draft, scope } = editor;
  const vantage = Vantage.of(draft.project, scope);
  const probes = readField(draft.project, scope, interfaceTargets(scope, key), {
    follow: false,
  }).sites.flatMap((site) => site.probes);
  const [layer, ...others] = probes.flatMap(({ layers }) => layers);
  if (!layer || others.length > 0 || !vantage.ownsLayer(layer) || vantage.reachOf(layer.file).length > 1)
    return false;
  if (narrowerOverrides(vantage, probes).length > 0) return false;
  const written = String(layer.sourcePath.at(-1));
  draft.edit(layer.file, { rename: layer.sourcePath, to: written.replace(withoutMark(written), name) });
  return true;
}

function writeName(editor: InterfaceEditor, { key }: HostInterface, name: string): void {
  const { draft, scope } = editor;
  const raw = textOf(editor.raw(key, 'name'));
  // In `bond0.${_param:control_vlan}` a new id goes to the parameter, and a new parent leaves it in place.
  const [, parent, id] = /^(.+)\.(\d+)$/.exec(name) ?? [];
  const [, rawParent, rawId] = /^(.+)\.(\$\{.+\})$/.exec(raw ?? '') ?? [];
  const idPath = referenceIn(rawId);
  if (idPath && parent && rawParent) {
    const parentEntry = editor.named(parent);
    writeField(draft, scope, [{ role: 'all', path: idPath }], Number(id));
    editor.set([key, 'name'], `${parentEntry ? editor.rawName(parentEntry) : parent}.${rawId}`);
  } else if (raw !== undefined || !renameKey(editor, key, name)) {
    writeField(draft, scope, interfaceTargets(scope, key, 'name'), name);
  }
}

/** Gives a device another name, in every entry and parameter that names it. */
export function renameInterface(editor: InterfaceEditor, renamed: HostInterface, name: string): void {
  const { draft, scope } = editor;
  const old = renamed.name;
  if (name === old) return;
  refuseVrouter(editor, renamed, 'be renamed');
  requireFreeName(editor, name, renamed.key);
  const vlans = editor.all.filter(
    (each) => each.type === 'vlan' && each.name.replace(/\.\d+$/, '') === old && each.name !== old,
  );
  writeName(editor, renamed, name);

  const swap = (names: readonly string[]): string[] => names.map((each) => (each === old ? name : each));
  for (const { key, settings } of editor.all) {
    for (const field of ['use_interfaces', 'require_interfaces', 'slaves', 'master', 'primary']) {
      const value = dig(settings, field);
      const names = isList(value) ? listOf(value) : (textOf(value)?.split(/\s+/) ?? []);
      if (names.includes(old)) editor.set([key, field], isList(value) ? swap(names) : swap(names).join(' '));
    }
  }
  for (const vlan of vlans) {
    const present = editor.named(vlan.name);
    if (present) renameInterface(editor, present, name + vlan.name.slice(old.length));
  }
  const vRouterNic = [target('all', '_param:opencontrail_compute_iface')];
  if (readField(draft.project, scope, vRouterNic).value === old) writeField(draft, scope, vRouterNic, name);
  followVipInterface(draft, scope, old, name);
}
