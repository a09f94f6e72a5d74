import { expect, test } from 'vitest';
import { pillarOf, projectOf } from '../../../test-support/changed-model';
import { saltCluster, saltEngines } from '../../../test-support/clusters';
import { sharedPath } from '../../../test-support/environment';
import { readFolder } from '../../../test-support/folders';
import { asRepository } from '../../../test-support/lab-model';
import { editYaml } from '../../../yaml/edit';
import { baseLayer } from './base-layer';

const models = sharedPath('models');

test.runIf(models).each(['designer-calico-bonded', 'k8s-ha-contrail', 'virtual-mcp11-k8s-calico'])(
  'it stands in for the shared layers of %s',
  (name) => {
    const whole = readFolder(`${models}/${name}`);
    const repository = asRepository(whole);
    const project = projectOf(repository);
    const nodes = project.nodes.filter(({ source }) => source !== 'example');
    expect(nodes.flatMap((node) => project.resolve(node.name).faults)).toEqual([]);

    const essentials = ({ etcd, haproxy, kubernetes }) => [
      etcd.server.members,
      haproxy.proxy.listen.k8s_secure.servers.map(({ host }) => host),
      kubernetes.master.service_addresses,
      kubernetes.master.kubelet.address,
      kubernetes.master.token,
    ];
    expect(essentials(pillarOf(repository, 'ctl02'))).toEqual(essentials(pillarOf(whole, 'ctl02')));
  },
);

/** Every value under some keys, by its path. */
function leaves(value, path = '') {
  if (value === null || typeof value !== 'object') return [[path, value]];
  return Object.entries(value).flatMap(([key, item]) => leaves(item, `${path}:${key}`));
}

// A form writes to the parameter that a key refers to, so that parameter must reach the key upstream too.
test.runIf(models).each(saltEngines)('with %s, each parameter sets the same keys as upstream', (engine) => {
  const files = saltCluster({ engine, compute: 1 });
  const settable = Object.entries(pillarOf(files, 'ctl01')._param).filter(
    ([, value]) => typeof value !== 'object',
  );
  const marks = settable.map(([name]) => ({ set: ['parameters', '_param', name], value: `mark-${name}` }));
  const file = 'classes/cluster/demo/kubernetes/common.yml';
  const bundled = new Map(files).set(file, editYaml(files.get(file), marks));
  const own = [...bundled].filter(([path]) => !baseLayer.has(path));
  const upstream = new Map([...own, ...readFolder(`${models}/upstream-base`)]);

  for (const host of ['ctl01', 'cmp01']) {
    const { kubernetes, docker, etcd, haproxy, keepalived } = pillarOf(bundled, host);
    const marked = leaves({ kubernetes, docker, etcd, haproxy, keepalived }).filter(([, value]) =>
      /^mark-/.test(value),
    );
    const theirs = new Map(leaves(pillarOf(upstream, host)));
    expect(marked.length).toBeGreaterThan(40);
    expect(marked.map(([path]) => [path, theirs.get(path)])).toEqual(marked);
  }
});
