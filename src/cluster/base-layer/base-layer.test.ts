import { expect, test } from 'vitest';
import { pillarOf, projectOf } from '../../test-support/changed-model';
import { sharedPath } from '../../test-support/environment';
import { readFolder } from '../../test-support/folders';
import { asRepository } from '../../test-support/lab-model';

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
