import { classesIn, removeClasses } from '../../../edit/class-list';
import type { Change, Draft } from '../../../edit/draft';
import { Refusal } from '../../../edit/outcome';
import {
  kubeletPillars,
  kubernetesFile,
  originOf,
  ownSources,
  placeOf,
  requireClusterFile,
  setAt,
} from '../../../edit/sources';
import { type KubeadmEngine, kubeadmParts } from '../../../engines/kubeadm-parts';
import { familyOf } from '../../../net/address';
import { parseCidrs } from '../../../net/ranges';
import { classOfFile } from '../../../project/class-names';
import type { Project } from '../../../project/project';
import type { ResolvedNode } from '../../../reclass/resolved-node';
import { textAt } from '../../../spec/sourced';
import { editYaml } from '../../../yaml/edit';
import { parseYaml } from '../../../yaml/parse';
import { fromPlain } from '../../../yaml/plain';
import { dig } from '../../../yaml/value';
import { type EngineChoice, noteSmallPodRange, refuseSyntaxError } from '../../engine-choice';
import { usesBgp } from '../render/bgp';
import { Reading } from '../render/reading';
import { chartPath, installedEngines, podRangePath } from './chart-entries';
import { firstPillar } from './cluster-nodes';

/** Takes an engine out of every file of the cluster. Its class stays only if the user has put more in it. */
function removeEngine(draft: Draft, id: string): void {
  const sources = ownSources(draft.project);
  const ownFile = kubernetesFile(draft.project, id);
  for (const { file, parameters } of sources) {
    if (dig(parameters, ...chartPath(id)) !== undefined)
      draft.edit(file, { remove: ['parameters', ...chartPath(id)], withComment: true });
  }
  const text = draft.text(ownFile);
  if (text === undefined || dig(parseYaml(text).value, 'parameters') || classesIn(text).length > 0) return;
  draft.delete(ownFile);
  for (const { file } of sources) removeClasses(draft, file, [classOfFile(ownFile)]);
}

/** None where the switches route the pods, and else the engine's default. */
export function usualEncapsulation({ bgp, encapsulations }: KubeadmEngine, project: Project): string {
  const [usual = ''] = Object.keys(encapsulations);
  return bgp && usesBgp(new Reading(firstPillar(project))) ? 'none' : usual;
}

function addEngine(draft: Draft, part: KubeadmEngine): void {
  const { project } = draft;
  const { engine, source } = part;
  const file = kubernetesFile(project, engine.id);
  const entry = {
    set: ['parameters', ...chartPath(engine.id)],
    value: fromPlain({ ...source, encapsulation: usualEncapsulation(part, project) }),
    comment: 'The network engine. Its values are worked out from the model; add your own under `values`.',
  };
  draft.write(file, editYaml(draft.text(file) ?? 'parameters:\n  kubeadm:\n    charts:\n', [entry]));
  const samples = kubeletPillars(draft.project);
  const reachesAll = (each: string): boolean => samples.every(({ mergeOrder }) => mergeOrder.includes(each));
  if (reachesAll(file)) return;
  const usual = kubernetesFile(project, 'init');
  const includer = reachesAll(usual) ? usual : requireClusterFile(project);
  draft.edit(includer, { append: ['classes'], value: classOfFile(file), index: 0 });
}

function setPodRange(draft: Draft, node: ResolvedNode, { engine }: KubeadmEngine, wanted?: string): void {
  const { project } = draft;
  const origin = originOf(project, node, podRangePath);
  const current = textAt(node.parameters, podRangePath)?.value;
  if (wanted !== undefined && wanted !== current) {
    if (origin) setAt(draft, project, origin, wanted, () => requireClusterFile(project));
    else draft.edit(requireClusterFile(project), { set: ['parameters', ...podRangePath], value: wanted });
  }
  // In IPv6 all engines need the same.
  const pods = parseCidrs(wanted ?? current).find(({ first }) => familyOf(first) === 4);
  if (pods) noteSmallPodRange(draft, engine, pods);
}

/** Replaces whatever engine the cluster has, and leaves nothing of it behind. */
export const setKubeadmEngine: Change<EngineChoice> = (draft, { engine: id, podRange }) => {
  const part = kubeadmParts.get(id);
  if (!part) throw new Refusal(`With kubeadm, choose one of ${[...kubeadmParts.keys()].join(', ')}.`);
  const { label } = part.engine;
  const samples = kubeletPillars(draft.project);
  const [first] = samples;
  if (!first) throw new Refusal('This model has no Kubernetes node.');
  samples.forEach(refuseSyntaxError);

  setPodRange(draft, first, part, podRange);
  const isKept = samples.every(({ parameters }) => installedEngines(parameters).includes(part));
  const old = installedEngines(first.parameters).filter((each) => each !== part);
  for (const each of kubeadmParts.keys()) if (each !== id || !isKept) removeEngine(draft, each);
  if (!isKept) addEngine(draft, part);

  for (const node of kubeletPillars(draft.project)) {
    const on = installedEngines(node.parameters);
    const wrong = on.find((each) => each !== part) ?? (on.includes(part) ? undefined : part);
    if (!wrong) continue;
    throw new Refusal(
      `${wrong.engine.label} is turned ${wrong === part ? 'off' : 'on'} outside the cluster’s own classes. Remove that setting first.`,
      placeOf(originOf(draft.project, node, chartPath(wrong.engine.id))),
    );
  }
  for (const { engine } of old)
    draft.note(
      `On a cluster that already runs, the playbook does not uninstall ${engine.label} or move its pods.`,
    );
  return `${isKept ? 'Use' : 'Switch to'} ${label}`;
};
