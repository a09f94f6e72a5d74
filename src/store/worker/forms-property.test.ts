import { isDeepStrictEqual as isSame } from 'node:util';
import { describe, expect, it } from 'vitest';
import { serviceRangeOf } from '../../edit/networks/require-range';
import { realNodes } from '../../edit/nodes/allocate';
import { updateNodes } from '../../edit/nodes/update-nodes';
import { addRack } from '../../edit/racks/rack-changes';
import { formatAddress } from '../../net/address';
import { networksOf } from '../../project/networks';
import { kubeadm } from '../../targets/kubeadm/target';
import { salt } from '../../targets/salt/target';
import { kubeadmCluster, saltCluster } from '../../test-support/clusters';
import { sharedPath } from '../../test-support/environment';
import { readFolder } from '../../test-support/folders';
import { cluster, FormSession, node, role } from '../../test-support/form-session';
import { asRepository, labModel } from '../../test-support/lab-model';
import { seededRandom, seeds } from '../../test-support/seeded-random';
import { anotherValue } from '../../test-support/typed-values';
import { toJson } from '../../yaml/json';
import { isMapping } from '../../yaml/value';

// A quick run takes a few fields of each form. `SEEDS=1-5` takes every field in every scope.
const isFullRun = Boolean(process.env.SEEDS);
const [fieldsPerForm, writesPerField] = isFullRun ? [Infinity, Infinity] : [2, 5];
const scopedForms = ['machines', 'interfaces', 'routes', 'docker', 'kubelet'];

const real = sharedPath('models');
const models = {
  new: () => saltCluster(),
  'new, with Flannel on one NIC': () => saltCluster({ engine: 'flannel', layout: 'single-nic' }),
  'new, with OpenContrail on a bond': () => saltCluster({ engine: 'opencontrail4', layout: 'bond-vlan' }),
  'new, with OpenContrail 3': () => saltCluster({ engine: 'opencontrail3' }),
  lab: labModel,
  'lab, without its shared layers': () => asRepository(labModel()),
  ...Object.fromEntries(
    (real ? ['virtual-mcp11-k8s-calico', 'k8s-ha-contrail', 'designer-calico-bonded'] : []).map((name) => [
      name,
      () => readFolder(`${real}/${name}`),
    ]),
  ),
  kubeadm: () => kubeadmCluster(),
  'kubeadm, with Flannel on a bond': () => kubeadmCluster({ engine: 'flannel', layout: 'bond-vlan' }),
};

/** What a field says that it changes besides its own keys, by `form id`. */
const followers: [RegExp, RegExp][] = [
  [/^docker log-driver/, /^docker:host:options:log-opts/],
  [/^docker package/, /^docker:host:pkgs/],
  [/^firewall proxy$/, /^(docker:host:proxy|linux:system:proxy:pkg):/],
  [/^sign-in oidc-issuer-url/, /:daemon_opts:oidc-/],
  [/^bgp bgp:enabled/, /^kubeadm:charts:\w+:encapsulation$/],
  [/^addons kubelet-csr-approver:enabled/, /^kubeadm:kubelet:serverTLSBootstrap$/],
  [/^engine contrail-nic/, /^linux:network:interface:|opencontrail|keepalived/],
  [/^kubelet schedulable/, /:register-with-taints$/],
  [
    /^interfaces .*:(proto|address|netmask)$/,
    /^linux:network:interface:[^:]+:(proto|address|netmask|gateway)$|^opencontrail:|^_param:opencontrail_/,
  ],
  [/^interfaces .*:mode$/, /^linux:network:interface:/],
  [
    /^addons (netchecker|externaldns)/,
    /^kubernetes:(master:namespace|common:addons:(externaldns|coredns:etcd))|^_param:kubernetes_externaldns/,
  ],
];

/** The Cluster form's one VIP interface, which follows a renamed device of the control nodes. */
const vipInterface = /^_param:keepalived_(k8s_apiserver_)?vip_interface$/;
/** An interface's addressing is reset as a whole, with what the scope had said of it before. */
const addressing = /:(proto|address)$/;

function leavesOf(value, path = '', leaves = new Map()) {
  if (!isMapping(value)) return leaves.set(path, toJson(value));
  for (const [key, item] of value) leavesOf(item, path ? `${path}:${key}` : String(key), leaves);
  return leaves;
}

const knownPillars = new WeakMap();

/** Each real node's pillar. Where the Salt master lists a node's classes, the node's own pillar tells. */
function pillarsOf({ project }) {
  const pillarOf = ({ name }) => {
    const resolved = project.resolve(name);
    if (knownPillars.has(resolved)) return knownPillars.get(resolved);
    const { parameters, faults } = resolved;
    const leaves = [...leavesOf(parameters)].filter(([path]) => !path.startsWith('reclass:storage:node:'));
    const pillar = new Map([...leaves, ['faults', faults.map(({ message }) => message).join()]]);
    knownPillars.set(resolved, pillar);
    return pillar;
  };
  return new Map(
    project.nodes.filter(({ source }) => source !== 'example').map((each) => [each.name, pillarOf(each)]),
  );
}

const differing = (a, b) =>
  [...new Set([...a.keys(), ...b.keys()])].filter((key) => a.get(key) !== b.get(key));
const isUnder = (path, parents) => parents.some((parent) => `${path}:`.startsWith(`${parent}:`));
const entries = (list) => list.map((item) => (item.key ? `${item.key}=${item.value}` : item));
const unordered = (value) => (Array.isArray(value) ? entries(value).sort() : value);
const breadth = ({ kind }) => ['node', 'group', 'role', 'cluster'].indexOf(kind);

function scopesOf(session) {
  const first = (name) =>
    session.project.nodes.filter((each) => each.role === name && each.source !== 'example');
  const [[control], computes] = [first('control'), first('compute')];
  const scopes = [cluster, cluster, role('control'), role('compute'), role('master'), node(control.name)];
  if (computes.length === 0) return scopes;
  session.apply(updateNodes, { updates: [{ node: computes[0].name, group: 'gpu' }] });
  return [...scopes, { kind: 'group', group: 'gpu' }, ...computes.slice(0, 2).map(({ name }) => node(name))];
}

function newRack(session) {
  const nodes = realNodes(session.project, 'compute').slice(0, 1);
  session.apply(addRack, { name: 'r1', nodes: nodes.map(({ name }) => name) });
  return { kind: 'rack', rack: 'r1' };
}

const rangeStartsOf = ({ project }) => [
  ...networksOf(project).map(({ subnet }) => formatAddress(subnet.first)),
  serviceRangeOf(project).split('/')[0],
];

/** A model may have no route, and so none of a route's fields. */
function addRoute(session) {
  const actions = session.at(role('compute')).view.sections.flatMap((section) => section.actions);
  session.run(actions.find(({ id }) => id.startsWith('add-route')).id, { destination: '192.0.2.0/24' });
}

/** The nodes that a write may reach, which for a role's class are all that include it. */
function reachOf({ project }, scope) {
  const file = scope.kind === 'role' && project.roleFile(scope.role);
  const nodes = file
    ? project.nodes.filter(({ name }) => project.resolve(name).mergeOrder.includes(file))
    : project.nodesIn(scope);
  return nodes.map(({ name }) => name);
}

/** Makes one write, and returns what is wrong with its result, or why it was refused. */
function faultsOfWrite(session, name, scope, field, value, earlierScopes) {
  const { id } = field;
  const faults = [];
  const start = session.project;
  // The whole cluster's interfaces are those of its Kubernetes nodes. Others follow only where they share them.
  const isMeant = ({ role }) =>
    name !== 'interfaces' || scope !== cluster || ['control', 'compute'].includes(role);
  // The other nodes get routes to a rack's subnet, and the parameter that its VLAN overrides.
  const reached = reachOf(session, name === 'racks' && !id.endsWith(':gateway') ? cluster : scope);
  const pillars = pillarsOf(session);
  const inScope = start
    .nodesIn(scope)
    .filter(isMeant)
    .map((each) => each.name)
    .filter((each) => pillars.has(each));
  const onNodes = () => inScope.map((each) => session.at(node(each)).field(id)?.value);
  const had = scopedForms.includes(name) ? onNodes() : [];
  // A scope's own log options go, with a note, where the new driver lacks them.
  const options = id === 'log-driver' && session.at(scope).field('log-opts');
  const mayDropOptions = options && (options.isOverride || options.overrides.length > 0);
  const outcome = session.at(scope).attempt(id, value);
  if (!outcome.ok) return { refusal: outcome.message };

  const shown = session.field(id);
  if ([...outcome.edits.keys()].some((file) => /^classes.(system|service)/.test(file)))
    faults.push('edits a shared layer');
  const now = pillarsOf(session);
  // An emptied threshold goes back to its default, and a renamed device takes its fields along.
  const isMoved = (field.deliberate && !shown) || (value === '' && id.startsWith('eviction'));
  // Without a value of its own the cluster shows one that each role has.
  const showsRoles = value === '' && field.overrides.some((each) => each.scope.kind === 'role');
  if (!isMoved && !showsRoles && !isSame(unordered(shown?.value), unordered(value)))
    faults.push(`shows ${JSON.stringify(shown?.value)}`);

  const paths = [...field.paths, ...(shown?.paths ?? [])];
  const parameters = paths.filter((path) => path.startsWith('_param:'));
  for (const [each, pillar] of now) {
    // What refers to the field's parameter follows it.
    const texts = parameters.flatMap((path) =>
      pillar.get(path) === pillars.get(each)?.get(path)
        ? []
        : (pillar.get(path) ?? 'unset').replaceAll('"', '').toLowerCase(),
    );
    const isSaid = (path) =>
      field.deliberate ||
      isUnder(path, paths) ||
      texts.some((text) => pillar.get(path)?.toLowerCase().includes(text)) ||
      followers.some(([fields, keys]) => fields.test(`${name} ${id}`) && keys.test(path));
    const changed = differing(pillars.get(each) ?? pillar, pillar).filter(
      (path) => !(field.deliberate && vipInterface.test(path)),
    );
    const unsaid = changed.filter((path) => !reached.includes(each) || path === 'faults' || !isSaid(path));
    if (unsaid.length > 0) faults.push(`changes ${unsaid.slice(0, 4)} on ${each}`);
  }

  const has = had.length > 0 && !isMoved && !field.deliberate ? onNodes() : [];
  for (const [index, got] of has.entries()) {
    const [each, old] = [inScope[index], had[index]];
    if (
      got === undefined ||
      old === undefined ||
      !paths.some((path) => session.at(node(each)).field(id).paths.includes(path))
    )
      continue;
    const covers = (other) => breadth(other) < breadth(scope) && reachOf(session, other).includes(each);
    const isExcused = [...field.overrides, ...shown.overrides].some((override) => covers(override.scope));
    let isRight;
    if (Array.isArray(value)) {
      const own = entries(old).filter((item) => !entries(field.value).includes(item));
      const keepsOwn = !earlierScopes.some(covers) || own.every((item) => entries(got).includes(item));
      const wanted = [...new Set([...entries(value), ...(earlierScopes.some(covers) ? own : [])])];
      isRight = keepsOwn && (isExcused || isSame(unordered(got), wanted.sort()));
    } else if (earlierScopes.some(covers) && !isSame(old, field.value)) isRight = isSame(got, old);
    else isRight = isExcused || isSame(got, value);
    if (!isRight) faults.push(`turns ${JSON.stringify(old)} into ${JSON.stringify(got)} on ${each}`);
  }

  if (!field.isOverride && shown?.isOverride && !field.deliberate) {
    const written = session.project;
    const restored = pillarsOf(session.at(scope).reset(id));
    session.project = start;
    for (const [each, pillar] of addressing.test(id) ? pillarsOf(session.reset(id)) : pillars) {
      // In a flag of joined items, a node's own item cannot be told from an equal one that it inherits.
      if (name === 'kubelet' && id.includes(':') && isSame(had[inScope.indexOf(each)], value)) continue;
      const left = differing(pillar, restored.get(each)).filter(
        (path) => !(mayDropOptions && path.includes(':log-opts')),
      );
      if (left.length > 0) faults.push(`leaves ${left.slice(0, 4)} on ${each} after Reset`);
    }
    session.project = written;
  }
  if (field.deliberate) session.project = start;
  return { found: faults };
}

/** Writes fields in one scope after another, and returns the faults and the fields that took a value. */
function exercise(session, name, random) {
  const offered =
    name === 'racks' ? [newRack(session)] : scopedForms.includes(name) ? scopesOf(session) : [cluster];
  if (name === 'routes') addRoute(session);
  if (name === 'machines') session.at(cluster).run('add-admin', { name: 'alice', key: 'ssh-ed25519 AAAAC3' });
  if (session.form === kubeadm.forms.docker)
    session.at(cluster).run('add-registry', { host: 'r.example:5000' });
  const [faults, written, seen, refusals] = [[], new Set(), new Set(), new Map()];
  const idsNow = () => offered.flatMap((scope) => session.at(scope).fields.map(({ id }) => id));

  function writeEverywhere(id) {
    if (written.has(id) || written.size >= fieldsPerForm) return;
    const steps = [];
    const having = offered.filter((scope) => session.at(scope).field(id));
    for (const scope of random.shuffled([...having, random.pick(having)]).slice(0, writesPerField)) {
      const field = scope && session.at(scope).field(id);
      if (!field) continue;
      const value = anotherValue(field, random, rangeStartsOf(session));
      const earlier = steps.map((step) => step.scope);
      const { found, refusal } = faultsOfWrite(session, name, scope, field, value, earlier);
      if (refusal && !refusal.includes('set in a shared layer'))
        refusals.set(id, `${id} takes no value, such as ${JSON.stringify(value)}: ${refusal}`);
      if (!found) continue;
      written.add(id);
      steps.push({ scope, value });
      const story = steps.map((step) => `${Object.values(step.scope).at(-1)}=${JSON.stringify(step.value)}`);
      if (found.length > 0) faults.push(`${id}: ${story.join(', ')} ${found[0]}`);
      // A switch or a choice may show more fields, and the next write hide them again.
      if (written.size < fieldsPerForm && ['switch', 'choice'].includes(field.input.kind))
        writeAll(idsNow().filter((each) => !seen.has(each)));
    }
  }

  function writeAll(ids) {
    for (const id of ids) seen.add(id);
    for (const id of random.shuffled([...new Set(ids)])) writeEverywhere(id);
  }

  // A refused field may need another first, as search domains need a nameserver.
  const isDone = () => written.size >= Math.min(fieldsPerForm, seen.size || 1);
  for (let round = 0; round < 12 && !isDone(); round++) writeAll(idsNow());
  for (const [id, refusal] of refusals) if (isFullRun && !written.has(id)) faults.push(refusal);
  return { faults, written };
}

describe.each(Object.keys(models))(
  'on the model "%s", a form changes what it says and nothing else:',
  (model) => {
    const { forms } = model.startsWith('kubeadm') ? kubeadm : salt;
    // For Flannel, the BGP screen has only a notice.
    const names = Object.keys(forms)
      .filter((name) => name !== 'bgp' || !model.includes('Flannel'))
      // A pool's fields are those of the other forms.
      .filter((name) => name !== 'pool');
    it.each(seeds(1).flatMap((seed) => names.map((name) => [name, seed])))(
      '%s, seed %i',
      (name, seed) => {
        const random = seededRandom(seed * 100 + Object.keys(models).indexOf(model));
        const session = new FormSession(models[model](), forms[name]);
        const { faults, written } = exercise(session, name, random);
        expect(faults, faults.join('\n')).toEqual([]);
        expect(written.size).toBeGreaterThan(0);
      },
      600_000,
    );
  },
);
