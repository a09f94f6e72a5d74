import { classesIn, removeClasses } from '../../../edit/class-list';
import type { Change, Draft } from '../../../edit/draft';
import { newSecret } from '../../../edit/new-secret';
import { Refusal } from '../../../edit/outcome';
import {
  clusterSample,
  clusterSources,
  originOf,
  paramsUsedBy,
  placeIn,
  placeOf,
  sourceOf,
} from '../../../edit/sources';
import { engineById } from '../../../engines/all-engines';
import type { EngineClass, SaltPart } from '../../../engines/salt-part';
import { saltParts } from '../../../engines/salt-parts';
import { formatAddress, parseAddress } from '../../../net/address';
import { freeAddresses } from '../../../net/ranges';
import { hostRange, parseCidr, type Subnet } from '../../../net/subnet';
import { addressesOf } from '../../../project/node-addresses';
import type { Project } from '../../../project/project';
import { networkIn } from '../../../project/segments';
import type { Fault, ResolvedNode } from '../../../reclass/resolved-node';
import { type Engine, type EngineUse, podRangeOf } from '../../../spec/engine';
import type { YamlEdit } from '../../../yaml/edit';
import { entriesOf, textOf } from '../../../yaml/plain';
import { dig } from '../../../yaml/value';
import { completeOptions } from '../../cluster-options';
import { type EngineChoice, kubeletCount, noteSmallPodRange, refuseSyntaxError } from '../../engine-choice';
import { enginesIn } from '../engines-in-use';
import { tunnelPods } from '../network/segment-routes';
import { defineSecret } from '../secrets/secrets-class';
import { addEngineClasses, engineClasses, engineClassName, engineFile } from './engine-classes';
import { addDevice, removeDevice } from './engine-device';
import { kubeletSamples } from './kubelet-samples';

/** The parameters that the shared layers read and leave to the cluster to define. */
function paramsOwed(project: Project): Set<string> {
  const files = new Set(kubeletSamples(project).flatMap(({ mergeOrder }) => mergeOrder));
  const shared = [...files]
    .filter((file) => !project.isEditable(file))
    .map((file) => sourceOf(project, file));
  const owed = new Set(shared.flatMap(({ parameters }) => paramsUsedBy(parameters)));
  for (const { parameters } of shared)
    for (const [name] of entriesOf(dig(parameters, '_param'))) owed.delete(name);
  return owed;
}

/** Takes an engine out of every class of the cluster, those of single nodes and groups included. */
function removeEngine(draft: Draft, family: string, part: SaltPart): void {
  const { project } = draft;
  const ownFiles = engineClasses.map((own) => engineFile(project, family, own));
  const ownClasses = engineClasses.map((own) => engineClassName(project, family, own));
  const owed = paramsOwed(project);

  for (const { file, parameters } of clusterSources(project)) {
    if (ownFiles.includes(file)) {
      draft.delete(file);
      continue;
    }
    removeClasses(draft, file, ownClasses);
    const keys = [
      ...(part.otherPaths ?? []),
      ...Object.keys(part.addons).map((name) => ['kubernetes', 'common', 'addons', name]),
      ...['pool', 'master'].map((role) => ['kubernetes', role, 'network', family]),
      ...entriesOf(dig(parameters, '_param')).flatMap(([name]) =>
        part.parameterNames.test(name) && !owed.has(name) ? [['_param', name]] : [],
      ),
    ];
    for (const path of keys.filter((key) => dig(parameters, ...key) !== undefined)) {
      draft.edit(file, { remove: ['parameters', ...path], withComment: true });
    }
  }
}

/** Just below the VIP of a new cluster. */
const firstOffset = 9n;

function freeControlAddress(project: Project, purpose: string): string {
  const subnet = networkIn(project, undefined, 'control')?.subnet;
  const params = dig(clusterSample(project)?.parameters, '_param');
  const used = [
    ...project.nodes.map((node) => addressesOf(project, node).control),
    ...['kubernetes_control_address', 'control_network_gateway'].map((name) => textOf(dig(params, name))),
  ];
  const taken = new Set(used.flatMap((address) => parseAddress(address) ?? []));
  const free = subnet && freeAddresses(hostRange(subnet), taken, subnet.first + firstOffset).next().value;
  if (free === undefined) throw new Refusal(`The control network has no free address for ${purpose}.`);
  return formatAddress(free);
}

/** Adds an engine to a cluster that has none, fitted to its etcd, NICs and networks. */
function installEngine(draft: Draft, engine: Engine, pods: Subnet): void {
  const { project } = draft;
  const edit = (own: EngineClass, change: YamlEdit): void =>
    draft.edit(engineFile(project, engine.family, own), change);
  addEngineClasses(draft, engine);
  saltParts.get(engine.family)?.install({
    engine,
    pods,
    draft,
    edit,
    pillar: clusterSample(project)?.parameters,
    setParameter: (name, value) => edit('init', { set: ['parameters', '_param', name], value }),
    addSecret: (name) => defineSecret(draft, 'control', name, newSecret()),
    freeAddress: (purpose) => freeControlAddress(project, purpose),
  });
  addDevice(draft, engine);
}

function refuseAt(project: Project, node: ResolvedNode, { chosenAt }: EngineUse, message: string): never {
  throw new Refusal(message, placeOf(originOf(project, node, chosenAt)));
}

function refuseUnsafeModel(project: Project, samples: readonly ResolvedNode[]): void {
  for (const node of samples) {
    refuseSyntaxError(node);
    const old = enginesIn(node.parameters).find(({ isOldLayout }) => isOldLayout);
    if (old) {
      const message = `This model chooses ${old.engine.label} in a layout older than formula 2018.11, and its shared layers count on that. Migrate it first: Problems offers the fix${project.isApproximate(node.name) ? ', once you have added the missing classes' : ''}.`;
      refuseAt(project, node, old, message);
    }
  }
}

/** The old engine is gone from the cluster's own classes, so what is left comes from elsewhere. */
function refuseLeftovers(project: Project): void {
  for (const node of kubeletSamples(project)) {
    const [left] = enginesIn(node.parameters);
    if (left) {
      const message = `${left.engine.label} is turned on outside the cluster's own classes. Turn it off there first.`;
      refuseAt(project, node, left, message);
    }
    for (const part of saltParts.values()) {
      const agent = part.deviceAgent;
      const origin = agent && originOf(project, node, agent.path);
      if (!origin) continue;
      const name = project.inventory.classNameOf(origin.file) ?? '';
      const includer = node.mergeOrder.find((file) =>
        classesIn(project.model.files.get(file)).includes(name),
      );
      throw new Refusal(
        `${node.name} gets its ${agent.name} from a shared ${part.engine().name} class, which the editor cannot take apart. Take ${name} out of the class list first.`,
        includer ? placeIn(project, includer, ['classes']) : placeOf(origin),
      );
    }
  }
}

function refuseNewFaults(project: Project, engine: Engine, before: readonly Fault[]): void {
  const known = new Set(before.map(({ message }) => message));
  const samples = kubeletSamples(project);
  // A role that has no node yet lacks a node's parameters.
  const real = samples.filter(({ name }) => project.findNode(name));
  for (const node of [...real, ...(project.master ? [project.master] : [])]) {
    const fault = node.faults.find(({ message }) => !known.has(message));
    if (fault)
      throw new Refusal(`After the switch ${node.name} would not resolve. ${fault.message}`, placeOf(fault));
  }
  for (const node of samples) {
    if (enginesIn(node.parameters)[0]?.engine === engine) continue;
    const { family, label } = engine;
    const place = placeOf(originOf(project, node, ['kubernetes', 'pool', 'network', family, 'enabled']));
    throw new Refusal(
      `A later class would keep ${label} off on ${node.name}. Remove that setting first.`,
      place,
    );
  }
}

function podsFor(draft: Draft, engine: Engine, wanted: string | undefined): Subnet {
  const pods =
    parseCidr(wanted) ?? parseCidr(completeOptions({ compute: kubeletCount(draft.project) }).podRange);
  if (!pods) throw new Refusal('There is no pod range to give the engine.');
  noteSmallPodRange(draft, engine, pods);
  return pods;
}

/** Replaces whatever engine the cluster has, and leaves nothing of it behind. */
export const setEngine: Change<EngineChoice> = (draft, { engine: id, podRange }) => {
  const engine = engineById(id);
  const { project } = draft;
  const { family, label } = engine;
  const samples = kubeletSamples(project);
  const pillar = samples[0]?.parameters;
  if (!dig(pillar, 'kubernetes', 'master')) throw new Refusal('This model has no Kubernetes control node.');
  const old = samples.flatMap(({ parameters }) => enginesIn(parameters));
  if (old.length >= samples.length && old.every((each) => each.engine === engine)) return `Use ${label}`;
  refuseUnsafeModel(project, samples);

  const pods = podsFor(draft, engine, podRange ?? podRangeOf(old[0]));
  const oldFamilies = new Set(old.map((each) => each.engine.family));
  // The engine's classes may be there already, turned off by hand.
  if (engineClasses.some((own) => draft.text(engineFile(project, family, own)))) oldFamilies.add(family);
  for (const [each, part] of [...saltParts].filter(([name]) => oldFamilies.has(name))) {
    removeDevice(draft, part.engine());
    removeEngine(draft, each, part);
  }
  refuseLeftovers(draft.project);

  installEngine(draft, engine, pods);
  tunnelPods(draft);
  const faults = [...samples, project.master].flatMap((node) => node?.faults ?? []);
  refuseNewFaults(draft.project, engine, faults);
  if (project.missingLayers.length > 0) {
    draft.note(
      'This was checked against the stand-in for the missing layers. Add your own to be sure of it.',
    );
  }
  return `Switch to ${label}`;
};
