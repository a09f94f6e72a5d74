import { anything, closed, type Key, open, text } from '../../../spec/key';
import { systemKeys } from '../../linux/keys';
import { dockerHostKeys } from './docker-keys';
import { commonKeys, masterKeys, poolKeys } from './kubernetes-keys';
import { linuxNetworkKeys } from './network-keys';
import { describeParameter, parameterKeys } from './parameter-keys';
import { etcdServerKeys, haproxyKeys, keepalivedKeys, reclassStorageKeys } from './service-keys';

const ofServices = (key: Key): Key => ({ ...key, ofServices: true });

export const pillarKeys = open('The pillar of a node.', {
  _param: {
    ...open('Values that other keys refer to, as ${_param:name}.', parameterKeys),
    byName: describeParameter,
  },
  kubernetes: ofServices(
    closed('Read by the Kubernetes formula.', {
      common: commonKeys,
      master: masterKeys,
      pool: poolKeys,
      control: open('Jobs, services, config maps and roles that Salt creates in the cluster.'),
      client: open('Access to a cluster from a node that is not part of it.'),
      monitoring: open('Thresholds for the alerts on Kubernetes.'),
      _support: anything('Switches for the metadata that other formulas collect.'),
    }),
  ),
  docker: ofServices(open('Read by the Docker formula.', { host: dockerHostKeys })),
  etcd: ofServices(open('Read by the etcd formula.', { server: etcdServerKeys })),
  linux: open('Read by the Linux formula.', {
    network: linuxNetworkKeys,
    system: open('The operating system.', {
      ...systemKeys,
      cluster: text('A label for the group of nodes that this one belongs to.'),
      environment: text('The Salt environment that the node takes its states from.'),
    }),
  }),
  keepalived: keepalivedKeys,
  haproxy: haproxyKeys,
  reclass: open('Read by the reclass formula on the Salt master.', { storage: reclassStorageKeys }),
});
