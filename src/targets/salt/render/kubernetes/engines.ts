import type { PillarKey } from '../../../../spec/pillar-key';
import type { FormulaRevision, RenderOptions } from '../../../../spec/preview';
import { isTruthy } from '../../../../yaml/python';
import { dig, type Value } from '../../../../yaml/value';
import { detectFormula } from '../detect';
import { isRoleActive, readRoles, type Roles } from './roles';

export type Engine = 'calico' | 'flannel' | 'opencontrail' | 'genie' | 'sriov';

export interface EngineSource extends Roles {
  readonly formula: FormulaRevision;
  /** `pool`, or `master` on a node that has no pool. */
  readonly role: PillarKey;
  /** The mapping that holds the engine's keys in this revision's layout. */
  readonly settings: PillarKey;
}

/** A new reading of an engine's keys, or undefined where the formula does not set it up here. */
export function readEngine(pillar: Value, options: RenderOptions, engine: Engine): EngineSource | undefined {
  const formula = options.formula ?? detectFormula(pillar);
  const roleName = dig(pillar, 'kubernetes', 'pool') === undefined ? 'master' : 'pool';
  const network = dig(pillar, 'kubernetes', roleName, 'network');
  const isNamed = dig(network, 'engine') === engine;
  const isOn =
    formula === '2018.11'
      ? isTruthy(dig(network, engine, 'enabled')) ||
        (isNamed && (engine === 'calico' || engine === 'opencontrail'))
      : isNamed && engine !== 'genie' && engine !== 'sriov';
  if (!isOn) return undefined;

  const roles = readRoles(pillar, formula);
  const role = roles[roleName];
  if (!isRoleActive(role)) return undefined;
  const isNested = formula === '2018.11' || (formula === '2018.02' && engine === 'calico');
  return { ...roles, formula, role, settings: isNested ? role.at('network', engine) : role.at('network') };
}

export function etcdEndpoints(settings: PillarKey, scheme: 'http' | 'https'): string {
  return settings
    .at('etcd', 'members')
    .items()
    .map((member) => `${scheme}://${member.at('host').text()}:${member.at('port').text()}`)
    .join(',');
}

/** The states that write Calico's files also copy programs out of its images. */
export function requireCalicoImages({ formula, role, pool, settings }: EngineSource): void {
  const images = {
    '2017.09': { pool: ['calicoctl:image', 'cni:image'], master: ['version', 'hash'] },
    '2018.02': { pool: ['calicoctl_image', 'cni_image'], master: ['calicoctl_image'] },
    '2018.11': { pool: ['calicoctl_image', 'image', 'cni_image'], master: ['calicoctl_image'] },
  }[formula][role === pool ? 'pool' : 'master'];
  for (const image of images) settings.at(...image.split(':')).required();
}
