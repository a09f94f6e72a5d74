import { describe, expect, it } from 'vitest';
import { formatCidr } from '../../net/subnet';
import { isInSharedLayer } from '../../project/class-names';
import { networksOf } from '../../project/networks';
import { addressesOf } from '../../project/node-addresses';
import { openProject } from '../../targets/all-targets';
import { hashPassword } from '../../targets/salt/secrets/hash-password';
import { changed, faultsOf, pillarAt, projectOf, refused } from '../../test-support/changing';
import { saltCluster } from '../../test-support/clusters';
import { sharedPath } from '../../test-support/environment';
import { readFolder } from '../../test-support/folders';
import { labModel } from '../../test-support/lab-model';
import { toPlain } from '../../test-support/to-plain';
import { applyChange } from '../apply-change';
import { addNodes } from '../nodes/add-nodes';
import { realNodes } from '../nodes/allocate';
import { changeDomain, domainOf } from './change-domain';
import { cloneCluster } from './clone-cluster';
import { removeCluster } from './remove-cluster';
import { renameCluster } from './rename-cluster';

const shared = sharedPath('models');
const lab = projectOf(labModel());
const real = (name) => readFolder(`${shared}/${name}`);
const models = [
  ['lab', lab],
  ['a new model', projectOf(saltCluster({ engine: 'opencontrail4' }))],
  ...(shared ? ['virtual-mcp11-k8s-calico', 'designer-calico-bonded', 'k8s-ha-contrail'] : []).map((name) => [
    name,
    projectOf(real(name)),
  ]),
  ...(shared
    ? [
        [
          'the upstream base',
          projectOf(
            new Map([
              ...[...saltCluster()].filter(([file]) => !isInSharedLayer(file)),
              ...real('upstream-base'),
            ]),
          ),
        ],
      ]
    : []),
];
const edge = { name: 'edge', domain: 'edge.test' };
const notesOf = (project, change, args) =>
  applyChange(project, change, args)
    .notes.map(({ message }) => message)
    .join('\n');

function leaves(value, path = []) {
  if (value === null || typeof value !== 'object') return [[path.join(':'), value]];
  return Object.entries(value).flatMap(([key, item]) => leaves(item, [...path, key]));
}
const leavesOf = (project) =>
  project.nodes.flatMap(({ name }) => leaves(toPlain(project.resolve(name).parameters)));
const secretsOf = (project) =>
  leavesOf(project).filter(
    ([path, value]) =>
      /(password|token|secret|secret_key|private_key)(_hash|_generated)?$/.test(path) &&
      value &&
      typeof value === 'string',
  );

/** The lab with more under `parameters` in a class of its own, or of the system layer, that control nodes include. */
function labWith(own, system = '{}') {
  const files = labModel();
  const control = 'classes/cluster/lab/kubernetes/control.yml';
  files.set(
    control,
    files.get(control).replace('classes:\n', 'classes:\n- system.more\n- cluster.lab.more\n'),
  );
  files.set('classes/cluster/lab/more.yml', `parameters: ${own}\n`);
  return projectOf(files.set('classes/system/more.yml', `parameters: ${system}\n`));
}

describe.each(models)('%s', (_, project) => {
  it.each([
    ['a clone', cloneCluster, edge],
    ['a renamed cluster', renameCluster, { name: 'edge', freshSecrets: true }],
    ['a cluster that keeps its name', renameCluster, { name: project.cluster, freshSecrets: true }],
  ])('leaves %s no old secret but those that it names', (_, change, args) => {
    const after = changed(project, change, args);
    const named = notesOf(project, change, args).split(/[\s,.]+/);
    const old = new Set(secretsOf(project).map(([, value]) => value));
    const now = secretsOf(after);
    for (const [path, value] of now) if (named.includes(path.replace('_param:', ''))) old.delete(value);
    expect(now.filter(([, value]) => old.has(value))).toEqual([]);
    expect(
      named.filter((name) => /^(kubernetes_\w+_token|salt_api|maas|keepalived|etcd)/.test(name)),
    ).toEqual([]);
    expect(faultsOf(after)).toEqual([]);
  });

  it('gives a clone other addresses, and is as before once that is removed', () => {
    const after = changed(project, cloneCluster, edge);
    const old = new Set(realNodes(project).flatMap((node) => Object.values(addressesOf(project, node))));
    const notes = notesOf(project, cloneCluster, edge);
    expect(
      leavesOf(after).filter(([, value]) => old.has(value) && !notes.includes(`cfg01 (${value})`)),
    ).toEqual([]);
    const removed = changed(after, removeCluster, undefined);
    expect(notesOf(after, removeCluster, undefined)).toBe('');
    expect(removed.cluster).toBe(project.cluster);
    expect(removed.model.files).toEqual(project.model.files);
  });
});

describe('fresh secrets', () => {
  const fresh = (project) => changed(project, renameCluster, { name: 'lab', freshSecrets: true });

  it('hashes as crypt does', () => {
    expect(hashPassword('Hello world!', 'saltstring')).toBe(
      '$6$saltstring$svn8UoSVapNtMuq1ukKS4tPQd8iKwSMHWjl/O817G3uBnIFNjnQJuesI68u4OTLiBFdcbYEdFCoEOfaS35inz1',
    );
  });

  it.each(['salt_api_password: old, ', ''])(
    'gives the Salt API a password that matches its hash (%#)',
    (plain) => {
      const params = pillarAt(
        fresh(labWith(`{_param: {${plain}salt_api_password_hash: $6$a$b}}`)),
        'ctl01',
        '_param',
      );
      const { salt_api_password: password, salt_api_password_hash: hash } = params;
      expect(password).toHaveLength(32);
      expect(hash).toBe(hashPassword(password, hash.split('$')[2]));
    },
  );

  it('overrides an inherited secret on the nodes that had it, and on no others', () => {
    const after = fresh(labWith('{}', '{_param: {db_password: old}, db: {token: older}}'));
    expect(pillarAt(after, 'ctl01', '_param:db_password')).toHaveLength(32);
    expect(pillarAt(after, 'ctl01', 'db:token')).toHaveLength(32);
    expect(pillarAt(after, 'cmp01', '_param')).not.toHaveProperty('db_password');
  });

  it('keeps copies of one secret the same, and names what it cannot replace', () => {
    const project = labWith(
      '{_param: {db_password: S3cret-one, ipmi_password: x1, word: w}, db: {password: S3cret-one, run: login S3cret-one}, web: {token: "a${_param:word}"}}',
      '{_param: {=fixed_token: t}}',
    );
    const after = fresh(project);
    expect(pillarAt(after, 'ctl01', 'db:password')).toBe(pillarAt(after, 'ctl01', '_param:db_password'));
    const notes = notesOf(project, cloneCluster, edge);
    expect(notes).toMatch(/another system checks them: ipmi_password/);
    expect(notes).toMatch(/can override them: fixed_token/);
    expect(notes).toMatch(/cannot follow: web:token, db:run/);
  });
});

describe.each([cloneCluster, changeDomain])('a domain (%#)', (change) => {
  it.each(['staging.lab.example', 'lab.example.org', 'example', 'mylab.example', 'lab.example.lab.example'])(
    'becomes %s',
    (domain) => {
      const project = labWith(
        '{names: [lab.example, ctl01.lab.example, "${_param:cluster_name}.lab.example", apt.lab.example, staging.lab.example]}',
      );
      const after = changed(project, change, { name: 'lab-2', domain });
      expect(domainOf(after)).toBe(domain);
      expect(realNodes(after).map(({ name }) => name)).toEqual(
        realNodes(lab).map(({ hostname }) => `${hostname}.${domain}`),
      );
      for (const host of ['cfg01', 'cmp01'])
        expect(pillarAt(after, host, 'linux:system:domain')).toBe(domain);
      expect(pillarAt(after, 'ctl01', 'names')).toEqual([
        domain,
        `ctl01.${domain}`,
        `${after.cluster}.${domain}`,
        'apt.lab.example',
        'staging.lab.example',
      ]);
      expect(notesOf(project, change, { name: 'lab-2', domain })).toContain('apt.lab.example');
    },
  );
});

it('renames one of two clusters whose names contain each other', () => {
  const both = changed(lab, cloneCluster, { name: 'lab-2', domain: 'two.test' });
  const after = changed(openProject({ ...both.model, cluster: 'lab' }), renameCluster, { name: 'lab-lab' });
  expect(faultsOf(after)).toEqual([]);
  const ofClone = ({ model }) => [...model.files].filter(([file]) => /lab-2|two\.test/.test(file));
  expect(ofClone(after)).toEqual(ofClone(both));
});

describe('a clone’s subnets', () => {
  const subnets = (project) => networksOf(project).map(({ subnet }) => formatCidr(subnet));

  it('are those that were typed, with a warning where they are the original’s', () => {
    const args = { ...edge, subnets: { control: '10.77.0.0/24' } };
    expect(pillarAt(changed(lab, cloneCluster, args), 'ctl01', '_param:single_address')).toBe('10.77.0.11');
    expect(notesOf(lab, cloneCluster, { ...edge, subnets: { control: subnets(lab)[0] } })).toMatch(
      /has addresses of lab/,
    );
  });

  it('avoid those of an earlier clone', () => {
    const first = changed(lab, cloneCluster, edge);
    const second = changed(openProject({ ...first.model, cluster: 'lab' }), cloneCluster, {
      name: 'far',
      domain: 'far.test',
    });
    const all = [lab, first, second].flatMap(subnets);
    expect(new Set(all).size).toBe(all.length);
  });

  it('move in its own copy of the Salt master’s overrides', () => {
    const overrides = 'classes/cluster/overrides.yml';
    const project = projectOf(
      labModel().set(overrides, 'parameters: {_param: {seen_address: 172.20.1.77}}\n'),
    );
    const after = changed(project, cloneCluster, { ...edge, subnets: { control: '10.77.0.0/24' } });
    expect(pillarAt(after, 'ctl01', '_param:seen_address')).toBe('10.77.0.77');
    expect(after.model.files.get(overrides)).toBe(project.model.files.get(overrides));
  });
});

it('warns before it removes a cluster whose class another includes', () => {
  const { files } = changed(lab, cloneCluster, edge).model;
  const both = projectOf(
    new Map(files).set('classes/cluster/lab/more.yml', 'classes: [cluster.edge.infra]\n'),
    'edge',
  );
  expect(notesOf(both, removeCluster, undefined)).toMatch(/lab\/more.yml still names cluster.edge.infra/);
});

it('clones a repository that lacks its layers, and says that their secrets stay', () => {
  const project = projectOf(new Map([...saltCluster()].filter(([file]) => !isInSharedLayer(file))));
  expect(faultsOf(changed(project, cloneCluster, edge))).toEqual([]);
  expect(notesOf(project, cloneCluster, edge)).toMatch(/missing system or service layer/);
});

it('does not remove the only cluster', () => {
  expect(refused(lab, removeCluster, undefined).message).toMatch(/only cluster/);
});

describe.each(models)('a control node that is added to %s', (_, project) => {
  const args = { role: 'control', nodes: [{ hostname: 'joiner' }], isRunning: true };
  const joining = (each) =>
    realNodes(each)
      .filter(({ hostname }) => pillarAt(each, hostname, 'linux:system:file:/etc/default/etcd-join'))
      .map(({ hostname }) => hostname);

  it('joins etcd where that runs, and not in a clone', () => {
    const after = changed(project, addNodes, args);
    expect(joining(after)).toEqual(['joiner']);
    expect(notesOf(project, addNodes, args)).toContain(
      `member add joiner http${pillarAt(after, 'joiner', 'etcd:server:ssl:enabled') ? 's' : ''}://${pillarAt(after, 'joiner', 'etcd:server:bind:host')}:2380`,
    );
    expect(joining(changed(after, addNodes, { role: 'control', nodes: [{}] }))).toEqual(['joiner']);
    const clone = changed(after, cloneCluster, edge);
    expect([joining(clone), faultsOf(clone)]).toEqual([[], []]);
    expect(refused(project, addNodes, { ...args, nodes: [{}, {}] }).message).toMatch(
      /one new member at a time/,
    );
  });
});
