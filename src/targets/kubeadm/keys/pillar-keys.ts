import { closed, host, open } from '../../../spec/key';
import { systemKeys } from '../../linux/keys';
import { hostParameters, networkParameter } from '../../linux/parameter-keys';
import { upstreamClusterKey, upstreamKubeletKey, upstreamProxyKey } from '../upstream/upstream-keys';
import { netplanKeys } from './network-keys';
import { ownKeys } from './own-keys';

export const kubeadmPillarKeys = open('The pillar of a node.', {
  _param: {
    ...open('Values that other keys refer to, as ${_param:name}.', {
      ...hostParameters,
      kubernetes_control_address: host('Where nodes and users reach the API.'),
    }),
    byName: networkParameter,
  },
  linux: closed('The operating system.', {
    network: netplanKeys,
    system: closed('The node’s name.', systemKeys),
  }),
  kubeadm: closed('The cluster, and this node’s part in it.', {
    cluster: upstreamClusterKey,
    kubelet: upstreamKubeletKey,
    proxy: upstreamProxyKey,
    ...ownKeys,
  }),
});
