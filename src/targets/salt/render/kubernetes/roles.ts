import { saltParts } from '../../../../engines/salt-parts';
import { PillarKey } from '../../../../spec/pillar-key';
import type { FormulaRevision } from '../../../../spec/preview';
import { dig, isMapping, type Mapping, type Value } from '../../../../yaml/value';

export type RoleName = 'master' | 'pool';

export type Roles = Readonly<Record<RoleName | 'common', PillarKey>>;

/** The formula's view of the `kubernetes` pillar. All three keys share one new list of errors. */
export function readRoles(pillar: Value, formula: FormulaRevision): Roles {
  const kubernetes = PillarKey.root(pillar).at('kubernetes');
  const role = (name: RoleName): PillarKey =>
    formula === '2018.11' ? withNamedEngine(kubernetes.at(name)) : kubernetes.at(name);
  return { common: kubernetes.at('common'), master: role('master'), pool: role('pool') };
}

/** A role that lacks `enabled` counts as enabled, so that its files can report the missing key. */
export function isRoleActive(role: PillarKey): boolean {
  return role.isSet && (role.at('enabled').isTrue() || !role.at('enabled').isSet);
}

/** On 2018.11 `network.engine` still switches an engine on, and the flat keys beat the nested. */
function withNamedEngine(role: PillarKey): PillarKey {
  if (!isMapping(role.value)) return role;
  const network = role.section('network');
  const engine = network.optional('engine').value;
  const flat = typeof engine === 'string' && saltParts.get(engine)?.flat;
  if (!flat) return role;

  const merged = new Map(overlay(network.at(engine).mapping(), network.mapping())).set('enabled', true);
  for (const [newKey, oldKey] of Object.entries(flat.images)) {
    const image = dig(merged, oldKey, 'image');
    if (image !== undefined) merged.set(newKey, image);
    else {
      const problem = `is not set, and with engine: ${engine} the formula needs it`;
      network.at(oldKey, 'image').fail(problem);
    }
  }
  const value = new Map(role.value).set('network', new Map(network.mapping()).set(engine, merged));
  return role.withValue(value);
}

function overlay(base: Mapping, top: Mapping): Mapping {
  const result = new Map(base);
  for (const [key, value] of top) {
    const below = base.get(key);
    result.set(key, isMapping(below) && isMapping(value) ? overlay(below, value) : value);
  }
  return result;
}
