import { describe, expect, it } from 'vitest';
import { modelOf } from '../../project/model';
import { editsBetween } from '../../reclass/files';
import { openProject } from '../../targets/all-targets';
import { labModel, withCopy } from '../../test-support/lab-model';
import { impactOf } from './impact';

const lab = labModel();
const cluster = 'classes/cluster/lab/';
const replaced = (files, file, from, to) =>
  new Map(files).set(
    file,
    files.get(file).replace(from, () => to),
  );

function impact(files, options) {
  const job = impactOf(openProject(modelOf(files)), { backwards: [...editsBetween(files, lab)], ...options });
  let step = job.next();
  while (!step.done) step = job.next();
  const groups = step.value.groups.map(({ nodes, effects }) => ({
    nodes: nodes.map((name) => name.split('.')[0]).join(' '),
    effects: Object.fromEntries(effects.map(({ subject, lines }) => [subject, lines])),
  }));
  return { ...step.value, groups };
}

describe('the effect of edits', () => {
  it('is none for a comment', () => {
    expect(impact(replaced(lab, `${cluster}init.yml`, 'classes:', '# Hello\nclasses:'))).toMatchObject({
      groups: [],
      affectedNodes: 0,
      allNodes: 8,
    });
  });

  it('groups identical changes, apart from those of one node', () => {
    const shared = replaced(lab, `${cluster}kubernetes/compute.yml`, '172.31.255.1', '172.30.0.1');
    const { groups, affectedNodes } = impact(
      replaced(shared, 'nodes/_generated/cmp02.lab.example.yml', '1.102', '1.52'),
    );
    expect(affectedNodes).toBe(7);
    expect(groups.map(({ nodes }) => nodes)).toEqual([
      'ctl01 ctl02 ctl03 cmp01 cmp02 cmp03 spare-example',
      'cmp02',
    ]);
    expect(Object.keys(groups[0].effects)).toEqual(['/etc/docker/daemon.json', 'docker:host:options:bip']);
    expect(groups[0].effects['docker:host:options:bip']).toEqual(['-172.31.255.1/24', '+172.30.0.1/24']);
    expect(groups[1].effects['/etc/default/kubelet']).toEqual([
      '---address=172.20.1.102 \\',
      '+--address=172.20.1.52 \\',
    ]);
  });

  it('shows only the new item of a list, and a change of type', () => {
    const file = `${cluster}infra/init.yml`;
    const longer = replaced(lab, file, '- 172.20.0.2\n', '- 172.20.0.2\n          - 172.20.0.3\n');
    expect(impact(longer).groups[0].effects['linux:network:resolv:dns']).toEqual(['+- 172.20.0.3']);
    const quoted = replaced(lab, `${cluster}kubernetes/init.yml`, 'netmask: 16', "netmask: '16'");
    expect(impact(quoted).groups[0].effects).toEqual({ '_param:calico_private_netmask': ['-16', "+'16'"] });
  });

  it('reports a changed secret without showing it', () => {
    const files = replaced(lab, `${cluster}kubernetes/init.yml`, 'Zt7HcV3yQd5LoB9iSu4e', 'brandNewToken');
    const masked = impact(files);
    expect(masked.groups[0].effects['_param:etcd_initial_token']).toEqual(['-••••••••', '+••••••••']);
    expect(JSON.stringify(masked)).not.toMatch(/Zt7H|brandNew/);
    expect(JSON.stringify(impact(files, { revealSecrets: true }))).toContain('brandNewToken');
  });

  it('names nodes that come, go or stop resolving', () => {
    const fewer = replaced(lab, `${cluster}infra/config.yml`, 'count: 3', 'count: 2');
    fewer.delete('nodes/_generated/cmp03.lab.example.yml');
    expect(impact(fewer).groups).toContainEqual({
      nodes: 'cmp03',
      effects: { 'Removed from the model.': [] },
    });
    const more = replaced(lab, `${cluster}infra/config.yml`, 'count: 3', 'count: 5');
    expect(impact(more).groups[0]).toEqual({ nodes: 'cmp04 cmp05', effects: { 'Added to the model.': [] } });
    const [broken] = impact(
      replaced(lab, `${cluster}kubernetes/control.yml`, 'ens4', '${_param:nope}'),
    ).groups;
    expect(broken.nodes).toBe('ctl01 ctl02 ctl03');
    expect(Object.keys(broken.effects)[0]).toMatch(/reclass now refuses.*_param:nope/);
  });
});

describe('the effect in a repository of two clusters without node files', () => {
  const classes = new Map([...lab].filter(([file]) => file.startsWith('classes/')));
  const both = withCopy(classes, 'edge');

  function reached(before, files, shown) {
    const job = impactOf(openProject(modelOf(files, shown)), { backwards: [...editsBetween(files, before)] });
    let step = job.next();
    while (!step.done) step = job.next();
    const { groups } = step.value;
    return {
      clusters: [...new Set(groups.flatMap(({ nodes }) => nodes.map((name) => name.split('.')[1])))].sort(),
      subjects: groups.flatMap(({ effects }) => effects.map(({ subject }) => subject)),
    };
  }
  const rebridged = (files) =>
    replaced(files, `${cluster}kubernetes/compute.yml`, '172.31.255.1', '172.30.0.1');

  it('shows an edit of the cluster that is not shown', () => {
    expect(reached(both, rebridged(both), 'edge').clusters).toEqual(['lab']);
  });

  it('follows a shared class into both', () => {
    const files = new Map(both).set('classes/cluster/overrides.yml', 'parameters:\n  motd: hello\n');
    expect(reached(both, files, 'lab').clusters).toEqual(['edge', 'lab']);
  });

  it('follows a class into the cluster that borrows it', () => {
    const file = 'classes/cluster/edge/kubernetes/control.yml';
    const before = replaced(both, file, 'edge.kubernetes.compute', 'lab.kubernetes.compute');
    expect(reached(before, rebridged(before), 'lab').subjects).toContain('/etc/docker/daemon.json');
    expect(reached(before, rebridged(before), 'lab').clusters).toEqual(['edge', 'lab']);
  });

  it('takes a clone for new nodes, and none for removed', () => {
    expect(reached(classes, both, 'edge')).toEqual({ clusters: ['edge'], subjects: ['Added to the model.'] });
  });
});
