import { describe, expect, it } from 'vitest';
import { modelOf } from '../../project/model';
import { openProject } from '../../targets/all-targets';
import { kubeadmEffects } from '../../targets/kubeadm/deploy/effects';
import { kubeadmCluster } from '../../test-support/clusters';
import { labModel, withCopy } from '../../test-support/lab-model';
import { demo, pillar, plant, replaced } from '../../test-support/planted';
import { compareModels } from './compare-models';
import { rowsFor } from './effects-of';

function compare(before, after, options?) {
  const job = compareModels(openProject(modelOf(before)), openProject(modelOf(after)), options);
  let step = job.next();
  while (!step.done) step = job.next();
  const told = ({ effects, changes }) => ({
    effects: effects.map(({ level, text }) => (level ? `${level}: ${text}` : text)).join('\n'),
    changes: Object.fromEntries(
      changes.map(({ subject, lines }) => [subject, lines.filter((line) => /^[-+]/.test(line))]),
    ),
  });
  const [cluster = { effects: [], changes: [], groups: [], commands: [] }] = step.value.clusters;
  const groups = cluster.groups.map((group) => ({
    nodes: group.nodes.map((name) => name.split('.')[0]).join(' '),
    status: group.status,
    ...told(group),
  }));
  return {
    ...step.value,
    ...told(cluster),
    groups,
    commands: cluster.commands.map((line) => line.replace(/\.(lab\.example|demo\.local)/g, '')),
  };
}

const nodesIn = ({ groups }) => groups.map(({ nodes }) => nodes);

describe('a Salt model', () => {
  const lab = labModel();
  const cluster = 'classes/cluster/lab/';
  const edited = (file, from, to, files = lab) => replaced(files, cluster + file, from, to);
  const rebridged = (files) => edited('kubernetes/compute.yml', '172.31.255.1', '172.30.0.1', files);
  const withSettings = (settings, file?) => compare(demo, plant(pillar(settings, file)));

  it('does not change by a comment or a renamed parameter', () => {
    const renamed = new Map(
      [...lab].map(([file, text]) => [file, text.replaceAll('etcd_initial_token', 'etcd_first_token')]),
    );
    expect(renamed).not.toEqual(lab);
    expect(compare(lab, edited('init.yml', 'classes:', '# Hello\nclasses:', renamed))).toMatchObject({
      clusters: [],
      affectedNodes: 0,
      allNodes: 7,
    });
  });

  it('shows nodes that change alike once, and applies only the state that is needed', () => {
    const { groups, commands, effects } = compare(lab, rebridged(lab));
    expect(groups).toMatchObject([
      {
        nodes: 'ctl01 ctl02 ctl03 cmp01 cmp02 cmp03',
        effects: expect.stringMatching(/^caution: Docker restarts[^\n]*$/),
      },
    ]);
    expect(Object.keys(groups[0].changes)).toEqual(['/etc/docker/daemon.json', 'docker:host:options:bip']);
    expect(groups[0].changes['docker:host:options:bip']).toEqual(['-172.31.255.1/24', '+172.30.0.1/24']);
    expect(commands).toEqual([
      'salt -L ctl01,ctl02,ctl03,cmp01,cmp02,cmp03 saltutil.refresh_pillar',
      'salt -L ctl01,ctl02,ctl03,cmp01,cmp02,cmp03 --batch-size 1 --failhard state.sls docker.host',
    ]);
    expect(effects).toContain('register themselves');
  });

  it('takes nodes for alike that differ in their own addresses', () => {
    const moved = ['1', '2'].reduce(
      (files, n) => replaced(files, `nodes/_generated/cmp0${n}.lab.example.yml`, `1.10${n}`, `1.5${n}`),
      lab,
    );
    const { groups, commands } = compare(lab, moved);
    expect(groups).toMatchObject([
      { nodes: 'cmp01 cmp02', effects: expect.stringMatching(/network reloads[^]*kubelet restarts/) },
    ]);
    expect(commands.map((line) => line.split(' ').at(-1))).toEqual([
      'saltutil.refresh_pillar',
      'linux.network',
      'kubernetes',
    ]);
  });

  it('shows only the new item of a list, and a change of type', () => {
    const longer = edited('infra/init.yml', '- 172.20.0.2\n', '- 172.20.0.2\n          - 172.20.0.3\n');
    expect(compare(lab, longer).groups[0].changes['linux:network:resolv:dns']).toEqual(['+- 172.20.0.3']);
    const [number, text] = ['16', "'16'"].map((value) => plant(pillar({ 'motd:width': value })));
    expect(compare(number, text).groups[0].changes).toEqual({ 'motd:width': ['-16', "+'16'"] });
  });

  it.each([
    ['linux:system:timezone', 'state.sls linux.system', 'not previewed'],
    ['motd:text', '--batch-size 1 --failhard state.apply', 'any state may read'],
    [
      'salt:minion:cert:etcd_server:alternative_names',
      'state.sls salt.minion',
      'Certificates must be made again',
    ],
  ])('tells of %s, which is in no preview', (key, call, words) => {
    const { groups, commands } = withSettings({ [key]: 'other' });
    expect(groups).toMatchObject([{ nodes: 'ctl01 ctl02 ctl03', effects: expect.stringContaining(words) }]);
    expect(commands.at(-1)).toBe(`salt -L ctl01,ctl02,ctl03 ${call}`);
  });

  it('gives no commands for what cannot change', () => {
    const file = 'classes/cluster/demo/kubernetes/init.yml';
    const range = compare(demo, replaced(demo, file, '10.254.0.0/16', '10.254.0.0/17'));
    expect(range).toMatchObject({
      effects: expect.stringMatching(/^refused: The service range cannot change/),
      commands: [],
    });
    expect(compare(demo, replaced(demo, file, 'cluster.local', 'k8s.local')).effects).toMatch(
      /refused: The cluster’s domain cannot/,
    );
  });

  it('reports a changed secret without showing it', () => {
    const files = edited('kubernetes/init.yml', 'Zt7HcV3yQd5LoB9iSu4e', 'brandNewToken');
    const masked = compare(lab, files);
    expect(masked.groups[0].changes['etcd:server:token']).toEqual(['-••••••••', '+••••••••']);
    expect(JSON.stringify(masked)).not.toMatch(/Zt7H|brandNew/);
    expect(JSON.stringify(compare(lab, files, { revealSecrets: true }))).toContain('brandNewToken');
  });

  it('names nodes that come, go or stop resolving', () => {
    const fewer = edited('infra/config.yml', 'count: 3', 'count: 2');
    fewer.delete('nodes/_generated/cmp03.lab.example.yml');
    expect(compare(lab, fewer).groups.at(-1)).toMatchObject({ nodes: 'cmp03', status: 'removed' });
    const more = compare(lab, edited('infra/config.yml', 'count: 3', 'count: 5'));
    expect(more.groups).toMatchObject([{ nodes: 'cfg01' }, { nodes: 'cmp04 cmp05', status: 'added' }]);
    expect(more.commands.slice(0, 2)).toEqual([
      'salt -L cfg01 state.sls reclass.storage',
      'salt-key -a cmp04',
    ]);
    const [broken] = compare(lab, edited('kubernetes/control.yml', 'ens4', '${_param:nope}')).groups;
    expect(broken).toMatchObject({
      nodes: 'ctl01 ctl02 ctl03',
      effects: expect.stringMatching(/^refused: reclass now refuses.*_param:nope/),
    });
  });

  describe('of two clusters without node files', () => {
    const classes = new Map([...lab].filter(([file]) => file.startsWith('classes/')));
    const both = withCopy(classes, 'edge');
    const reached = (...args) =>
      compare(...args)
        .clusters.map(({ name }) => name)
        .sort();

    it('changes in the cluster that was edited, unless another is chosen', () => {
      expect(reached(both, rebridged(both))).toEqual(['lab']);
      expect(reached(both, rebridged(both), { cluster: 'edge' })).toEqual([]);
    });

    it('follows a shared class into both', () => {
      expect(
        reached(both, new Map(both).set('classes/cluster/overrides.yml', 'parameters:\n  motd: hello\n')),
      ).toEqual(['edge', 'lab']);
    });

    it('follows a class into the cluster that borrows it', () => {
      const before = replaced(
        both,
        'classes/cluster/edge/kubernetes/control.yml',
        'edge.kubernetes.compute',
        'lab.kubernetes.compute',
      );
      expect(reached(before, rebridged(before))).toEqual(['edge', 'lab']);
    });

    it('takes a clone for new nodes, and none for removed', () => {
      expect(reached(classes, both)).toEqual(['edge']);
      expect(new Set(compare(classes, both).groups.map(({ status }) => status))).toEqual(new Set(['added']));
    });
  });
});

describe('a kubeadm model', () => {
  const model = kubeadmCluster({ name: 'demo', kubernetesVersion: '1.35.1' });
  const set = (settings, file = 'kubernetes/init.yml') => plant(pillar(settings, file), model);
  const after = (...args) => compare(model, set(...args));

  it('does not change where a default is spelt out', () => {
    expect(after({ 'kubeadm:machine:port': 22, 'kubeadm:endpoint:routerId': 51 }).clusters).toEqual([]);
  });

  it('restarts the kubelet of the role that changes', () => {
    expect(after({ 'kubeadm:kubelet:maxPods': 50 }, 'kubernetes/compute.yml').groups).toMatchObject([
      { nodes: 'cmp01 cmp02', effects: 'The kubelet restarts. Its pods keep running.' },
    ]);
  });

  it.each([
    ['cluster:apiServer:extraArgs:v', 4, 'The API server restarts'],
    ['cluster:scheduler:extraArgs:v', 4, 'The scheduler restarts'],
    ['cluster:apiServer:certSANs', '[api.example]', 'Certificates must be made again'],
  ])('follows %s to every control node, though only the first has it in a file', (key, value, words) => {
    const effects = expect.stringContaining(words);
    expect(after({ [`kubeadm:${key}`]: value }).groups).toMatchObject([
      { nodes: 'ctl01', effects },
      { nodes: 'ctl02 ctl03', effects },
    ]);
  });

  it.each([
    [
      'cluster:networking:serviceSubnet',
      '10.96.0.0/16',
      'The service range cannot change on a running cluster (10.254.0.0/16 → 10.96.0.0/16).',
    ],
    ['cluster:networking:dnsDomain', 'k8s.local', 'The cluster’s domain cannot change'],
    ['endpoint:port', 9443, 'The API’s endpoint cannot change'],
    [
      'cluster:kubernetesVersion',
      'v1.37.4',
      'Kubernetes goes from 1.35.1 to 1.37.4. A minor version cannot be skipped: upgrade to 1.36 first.',
    ],
    [
      'cluster:kubernetesVersion',
      'v1.34.3',
      'Kubernetes goes from 1.35.1 to 1.34.3. A minor version cannot be lowered.',
    ],
  ])('refuses %s: %s', (key, value, words) => {
    expect(after({ [`kubeadm:${key}`]: value })).toMatchObject({
      effects: expect.stringContaining(`refused: ${words}`),
      commands: [],
    });
  });

  it('upgrades by one minor version', () => {
    expect(after({ 'kubeadm:cluster:kubernetesVersion': 'v1.36.2' }).commands).toContain(
      'ansible-playbook -i inventory.yml upgrade.yml',
    );
  });

  it('refuses another runtime on a node', () => {
    const [{ effects }] = after({ 'kubeadm:runtime:name': 'docker' }).groups;
    expect(effects).toMatch(/^refused: A node’s container runtime cannot change/);
  });

  it('counts etcd’s members', () => {
    const withControl = (control) =>
      compare(model, kubeadmCluster({ name: 'demo', kubernetesVersion: '1.35.1', control }));
    expect(withControl(1).effects).toContain('refused: etcd loses its quorum');
    const two = compare(model, new Map([...model].filter(([file]) => !file.includes('ctl03'))));
    expect(two.effects).toContain('caution: etcd no longer survives');
    expect(two.commands[0]).toMatch(/remove\.yml -e node=ctl03$/);
    expect(withControl(5).effects).not.toContain('etcd');
  });

  it('removes no machine whose domain changes', () => {
    const moved = kubeadmCluster({ name: 'demo', kubernetesVersion: '1.35.1', domain: 'new.example' });
    const { groups, commands, effects } = compare(model, moved);
    expect(groups[0].effects).toContain('To Kubernetes it is the same node');
    expect([effects, ...commands].join()).toMatch(/^(?!.*(remove|quorum)).*site\.yml$/s);
  });

  it('takes the mending of a broken model for no change of what is fixed', () => {
    const broken = set({ 'kubeadm:cluster:networking:serviceSubnet': '${_param:nope}' });
    expect(JSON.stringify(compare(broken, model))).not.toContain('cannot change');
  });

  it('sees that another node starts the cluster, where only the order of keys changes', () => {
    const [first, second] = ['        ctl01: 10.20.0.11\n', '        ctl02: 10.20.0.12\n'];
    const { groups } = compare(
      model,
      replaced(model, 'classes/cluster/demo/kubernetes/init.yml', first + second, second + first),
    );
    expect(groups[1].changes).toHaveProperty(['/etc/kubernetes/kubeadm-join.yaml']);
  });

  it('tells of packages and charts, which are in no node’s files', () => {
    expect(nodesIn(after({ 'kubeadm:machine:packages': '[htop]' }))).toEqual([
      'ctl01 ctl02 ctl03 cmp01 cmp02',
    ]);
    expect(
      after({ 'kubeadm:charts:metrics-server:version': '3.99.0' }, 'kubernetes/addons.yml'),
    ).toMatchObject({
      groups: [],
      effects: expect.stringContaining('Helm'),
      changes: { 'charts:metrics-server:version': [expect.any(String), '+3.99.0'] },
    });
  });

  it('masks the secrets of charts and manifests, however they are spelt', () => {
    const values = 'kubeadm:charts:metrics-server:values';
    const files = set(
      {
        [`${values}:adminPassword`]: 'k9X',
        [`${values}:oidc:clientSecret`]: `"it's LEAK \\" one"`,
        [`${values}:tls:pem`]:
          '"-----BEGIN PRIVATE KEY-----\\nLEAKLEAKLEAKLEAKLEAK\\n-----END PRIVATE KEY-----\\n"',
        [`${values}:args`]: '[--token=LEAKtwo, "http://me:LEAKthree@proxy"]',
        [`${values}:env`]: '[{name: DB_PASSWORD, value: LEAKfour}]',
        'kubeadm:manifests:keys':
          '[{apiVersion: v1, kind: Secret, metadata: {name: keys}, stringData: {any: LEAKfive}}]',
      },
      'kubernetes/addons.yml',
    );
    for (const pair of [
      [model, files],
      [files, model],
    ])
      expect(JSON.stringify(compare(...pair))).not.toMatch(/LEAK|k9X/);
    expect(
      JSON.stringify(compare(model, files, { revealSecrets: true }).changes).match(
        /LEAK( |two|three|four|five|LEAK\\)|k9X/g,
      ),
    ).toHaveLength(7);
  });

  it('has a general effect for a file that the table does not know', () => {
    expect(rowsFor(kubeadmEffects, [{ kind: 'file', subject: '/etc/motd', keys: [] }])).toEqual([
      { text: 'The playbook brings /etc/motd up to date.' },
    ]);
  });

  it('is a new cluster after a Salt model', () => {
    expect(compare(demo, model).effects).toMatch(
      /^refused: A cluster cannot go from Salt to kubeadm in place/,
    );
  });
});
