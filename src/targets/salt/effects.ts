import { samplePillar } from '../../edit/sources';
import type { Project } from '../../project/project';
import { groupBy } from '../../spec/group-by';
import { textOf } from '../../yaml/plain';
import { dig, type Value } from '../../yaml/value';
import { type AffectedNode, type EffectRow, shellWord, type TargetEffects } from '../effects';
import { readSaltNode } from './read-node';

const kubernetes = ['kubernetes'];
const network = ['linux.network'];
const etcd = ['etcd.server.service'];
const everyState = '';

/** The steps are Salt's states. */
const rows: readonly EffectRow[] = [
  {
    key: /^kubernetes:master:network:.*(private_ip_range|pod_subnets)$/,
    file: /^\/etc\/calico\/ip-pool/,
    text: 'The pod range changes. Running pods keep their addresses, and the engine keeps the old range until you remove it.',
    level: 'caution',
    steps: kubernetes,
  },
  {
    key: /^salt:minion:(cert|ca):/,
    text: 'Certificates must be made again, and the services that use them restarted.',
    level: 'caution',
    steps: ['salt.minion'],
  },
  { key: /^salt:minion:cert:k8s/, text: 'Kubernetes gets the new certificates.', steps: kubernetes },
  {
    key: /^etcd:server:members/,
    text: 'etcd reads its list of members only when it first starts: change them with etcdctl too, one at a time.',
    level: 'caution',
    steps: etcd,
  },
  { file: /^\/etc\/default\/etcd$/, text: 'etcd restarts.', steps: etcd },
  { file: /^\/etc\/default\/kubelet$/, text: 'The kubelet restarts.', steps: kubernetes },
  {
    key: /^kubernetes:common:hyperkube:/,
    text: 'Kubernetes’ programs are installed anew, and restart if they differ.',
    level: 'caution',
    steps: kubernetes,
  },
  {
    key: /^kubernetes:master:(apiserver|controller_manager|scheduler|auth|etcd|verbosity)(:|$)/,
    text: 'The API server, the controller manager and the scheduler restart if their flags change.',
    steps: kubernetes,
  },
  { key: /^kubernetes:\w+:addons:/, text: 'The add-ons’ settings change.', steps: kubernetes },
  { file: /^\/etc\/cni\//, text: 'New pods get the new network settings.', steps: kubernetes },
  {
    file: /^\/etc\/calico\/network-environment$/,
    text: 'calico-node takes the new settings when you next restart it.',
    steps: kubernetes,
  },
  {
    file: /^\/etc\/docker\/daemon\.json$|\/docker\.service\.d\//,
    text: 'Docker restarts, and its containers too unless live-restore is on.',
    level: 'caution',
    steps: ['docker.host'],
  },
  {
    file: /^\/etc\/network\//,
    text: 'The network reloads. A mistake here cuts the node off.',
    level: 'caution',
    steps: network,
  },
  {
    file: /^\/etc\/resolv\.conf$/,
    text: 'The nameservers change. Running pods keep the old ones.',
    steps: network,
  },
  { key: /^linux:network:host:/, text: '/etc/hosts changes.', steps: network },
  { key: /^haproxy:/, text: 'HAProxy takes its new configuration.', steps: ['haproxy'] },
  {
    key: /^keepalived:/,
    text: 'keepalived takes its new configuration, and the virtual address may move.',
    level: 'caution',
    steps: ['keepalived'],
  },
  {
    key: /^reclass:storage:/,
    text: 'The Salt master writes the node files anew. A node whose file in the model is stale changes then, and is not shown here.',
    steps: ['reclass.storage'],
  },
];

function domainOf(pillar: Value): string | undefined {
  const [dns, coreDns] = ['dns', 'coredns'].map((name) =>
    dig(pillar, 'kubernetes', 'common', 'addons', name),
  );
  return textOf(dig(dns, 'domain') ?? dig(coreDns, 'domain'));
}

/** What cannot change on a running cluster, as a control node has it. */
const fixedSettings: readonly (readonly [label: string, read: (pillar: Value) => string | undefined])[] = [
  ['The service range', (pillar) => textOf(dig(pillar, 'kubernetes', 'master', 'service_addresses'))],
  ['The cluster’s domain', domainOf],
  ['The network engine', (pillar) => readSaltNode(pillar).engines[0]?.engine.name],
];

function fixedChanges(...projects: [Project, Project]): EffectRow[] {
  const pillars = projects.map((project) => samplePillar(project, 'control')?.parameters ?? null);
  return fixedSettings.flatMap(([label, read]) => {
    const [old, now] = pillars.map(read);
    if (old === undefined || now === undefined || old === now) return [];
    return { text: `${label} cannot change on a running cluster (${old} → ${now}).`, level: 'refused' };
  });
}

/** States that others build on come first. Any that is not listed comes last. */
const order = [
  'reclass',
  'linux',
  'salt',
  'docker',
  'etcd',
  'keepalived',
  'haproxy',
  'opencontrail',
  'kubernetes',
];
/** Where a second node that fails at the same time would take the cluster down, or cut more off. */
const oneAtATime = /^(etcd|keepalived|haproxy|kubernetes|docker|linux\.network|linux$|$)/;
/** Linux allows one argument 128 KiB. */
const mostInList = 400;

function rankOf(state: string): number {
  const index = order.indexOf(state.split('.')[0] ?? '');
  return state === everyState ? order.length + 1 : index < 0 ? order.length : index;
}

function onNodes(nodes: readonly { name: string }[], call: string): string[] {
  return Array.from({ length: Math.ceil(nodes.length / mostInList) }, (_, part) => {
    const names = nodes.slice(part * mostInList, (part + 1) * mostInList).map(({ name }) => name);
    return `salt -L ${shellWord(names.join(','))} ${call}`;
  });
}

function applying(nodes: readonly AffectedNode[]): string[] {
  const uses = nodes.flatMap(({ name, steps }) =>
    steps
      .filter((state) => !steps.some((wider) => state.startsWith(`${wider}.`)))
      .map((state) => ({ name, state })),
  );
  return [...groupBy(uses, ({ state }) => state)]
    .sort(([a], [b]) => rankOf(a) - rankOf(b) || a.localeCompare(b))
    .flatMap(([state, users]) => {
      const batch = users.length > 1 && oneAtATime.test(state) ? '--batch-size 1 --failhard ' : '';
      return onNodes(users, batch + (state === everyState ? 'state.apply' : `state.sls ${shellWord(state)}`));
    });
}

function commands(nodes: readonly AffectedNode[]): string[] {
  const [added = [], changed = [], removed = []] = ['added', 'changed', 'removed'].map((status) =>
    nodes.filter((node) => node.status === status),
  );
  // The master must have written a node's file before that node asks for its pillar.
  const writers = changed.filter(({ steps }) => steps.includes('reclass.storage'));
  const rest = changed.map((node) => ({
    ...node,
    steps: node.steps.filter((step) => step !== 'reclass.storage'),
  }));
  const joining = added.filter(({ steps }) => steps.includes('kubernetes'));
  return [
    ...onNodes(writers, 'state.sls reclass.storage'),
    ...added.map(({ name }) => `salt-key -a ${shellWord(name)}`),
    ...onNodes(added, 'saltutil.sync_all'),
    ...onNodes(changed, 'saltutil.refresh_pillar'),
    ...applying([...rest, ...added]),
    // The first run installs the program from which the second reads the version.
    ...onNodes(joining, 'state.sls kubernetes'),
    ...removed.map(({ name }) => `salt-key -d ${shellWord(name)}`),
  ];
}

/** The parts of a formula that are states of their own, each with its own pillar. */
const partStates = [
  'linux.system',
  'linux.network',
  'linux.storage',
  'docker.host',
  'salt.minion',
  'salt.master',
];

/** No formula reads these: they only hold values for references. */
const unread: readonly Value[] = ['_param', '_reclass_'];

export const saltEffects: TargetEffects = {
  rows,
  otherFile: (path) => ({ text: `${path} is written anew.`, steps: [] }),
  otherSetting(key, node) {
    const [formula = '', part = ''] = key.split(':');
    if (formula === '(states)') {
      return node?.applications.includes(part)
        ? { text: `The node gets the state ${part}.`, steps: [part] }
        : { text: `Salt stops applying ${part}. What it installed stays.`, level: 'caution' };
    }
    if (!order.includes(formula) && !node?.applications.includes(formula)) {
      return { text: `The pillar under ${formula} changes, which any state may read.`, steps: [everyState] };
    }
    const state = partStates.find((name) => name === `${formula}.${part}`) ?? formula;
    return {
      text: `The pillar of the state ${state} changes, which may reach files that are not previewed.`,
      steps: [state],
    };
  },
  added: ({ applications }) => ({ text: 'The node is added, and gets all its states.', steps: applications }),
  removed: () => ({
    text: 'The node is removed from the model, and goes on running. If it has pods, drain it and delete its Node.',
    level: 'caution',
  }),
  renamed: {
    text: 'The machine gets a new name: set it as the minion’s id, and restart the minion.',
    level: 'caution',
  },
  settingsOf: ({ parameters, applications }) =>
    new Map([
      ['(states)', new Map(applications.map((state) => [state, 'applied']))],
      ...[...parameters].filter(([key]) => !unread.includes(key)),
    ]),
  ofCluster: fixedChanges,
  commands,
};
