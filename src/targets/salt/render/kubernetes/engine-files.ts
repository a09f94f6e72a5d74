import type { CniFile, EngineSource } from '../../../../engines/salt-part';
import { saltParts } from '../../../../engines/salt-parts';
import { jsonLines, JsonSlot } from '../../../../spec/json-lines';
import type { PillarKey } from '../../../../spec/pillar-key';
import type { Preview, RenderOptions } from '../../../../spec/preview';
import { isOnAt } from '../../../../spec/sourced';
import { dig, type Path, type Value } from '../../../../yaml/value';
import { enginesOfRole, networkPath } from '../../engines-in-use';
import { buildJsonPreview, buildPreview } from '../build-preview';
import { detectFormula } from '../detect';
import { stateValue } from '../state-value';
import { isRoleActive, readRoles } from './roles';

function requireDownload(settings: PillarKey): void {
  settings.at('source').required();
  settings.at('source_hash').required();
}

function genie({ nodeName, settings }: EngineSource): CniFile {
  requireDownload(settings);
  const plugin = settings.at('default_plugin');
  const content = {
    name: 'k8s-pod-network',
    cniVersion: '0.3.0',
    type: 'genie',
    log_level: 'info',
    datastore_type: 'kubernetes',
    hostname: nodeName(),
    default_plugin: plugin.isSet
      ? new JsonSlot(stateValue(plugin), 'The plugin of pods that ask for none.')
      : undefined,
    policy: { type: 'k8s' },
    kubernetes: { kubeconfig: '/etc/kubernetes/kubelet.kubeconfig' },
  };
  return ['00-genie.conf', content];
}

function sriov({ settings }: EngineSource): CniFile {
  requireDownload(settings);
  const master = new JsonSlot(
    stateValue(settings.at('interface')),
    'The NIC whose virtual functions pods get.',
  );
  const ipam = {
    type: 'host-local',
    subnet: new JsonSlot(stateValue(settings.at('subnet')), 'The range from which those pods get addresses.'),
    routes: [{ dst: '0.0.0.0/0' }],
    gateway: new JsonSlot(stateValue(settings.at('gateway')), 'Their default gateway.'),
  };
  return ['13-sriov.conf', { name: 'mynet', type: 'sriov', master, ipam }];
}

/** What revision 2018.11 can install beside an engine, by its key under `network`. */
const cniPlugins = { genie, sriov };

const cniFolder = '/etc/cni/net.d/';

/** How the paths of the engines' files begin. */
export const engineFilePaths = [
  cniFolder,
  ...[...saltParts.values()].flatMap((part) => part.environmentFile?.path ?? []),
];

function nodeName(role: PillarKey): JsonSlot {
  const name = role.at('host', 'name');
  const domain = role.at('host').optional('domain');
  const text = domain.isTrue() ? `${name.text()}.${domain.text()}` : name.text();
  return new JsonSlot(name, 'The name by which the plugin knows this node.', text);
}

function cniPreview(source: EngineSource, cniFile: (source: EngineSource) => CniFile | undefined): Preview[] {
  const file = cniFile(source);
  if (!file) return [];
  const parts = { path: cniFolder + file[0], lines: jsonLines(file[1]), errors: source.role.errors };
  return [buildJsonPreview(parts, source.settings)];
}

/** The CNI files in the order of their names, of which the kubelet uses the first; then the engines' others. */
export function renderEngineFiles(pillar: Value, options: RenderOptions): Preview[] {
  const formula = options.formula ?? detectFormula(pillar);
  const roleName = dig(pillar, 'kubernetes', 'pool') === undefined ? 'master' : 'pool';
  if (!isRoleActive(readRoles(pillar, formula)[roleName])) return [];
  // Each file has a reading of its own, and so its own errors.
  const sourceAt = (under: Path): EngineSource => {
    const { common, pool, [roleName]: role } = readRoles(pillar, formula);
    return {
      formula,
      common,
      pool,
      role,
      settings: role.at('network', ...under),
      nodeName: () => nodeName(role),
    };
  };
  const isLatest = formula === '2018.11';
  const cni = Object.entries(cniPlugins).flatMap(([name, cniFile]) =>
    isLatest && isOnAt(pillar, [...networkPath(roleName), name, 'enabled'])
      ? cniPreview(sourceAt([name]), cniFile)
      : [],
  );
  const others: Preview[] = [];
  for (const { engine, part, under } of enginesOfRole(pillar, roleName, formula)) {
    // For 2018.11, `readRoles` has merged the flat keys into the nested.
    const home = isLatest ? [engine.family] : under;
    if (!part.withoutCniOn?.includes(formula)) cni.push(...cniPreview(sourceAt(home), part.cniFile));
    if (!part.environmentFile) continue;
    const source = sourceAt(home);
    const [{ path }, lines] = [part.environmentFile, part.environmentFile.lines(source)];
    others.push(buildPreview({ path, lines, language: 'shell', errors: source.role.errors }));
  }
  return [...cni.sort((a, b) => a.path.localeCompare(b.path)), ...others];
}
