import { closed, domain, hostname, open } from '../../../spec/key';
import { linuxNetworkKeys } from '../../salt/keys/network-keys';
import { upstreamClusterKey, upstreamKubeletKey, upstreamProxyKey } from '../upstream/upstream-keys';
import { ownKeys } from './own-keys';

export const kubeadmPillarKeys = open('The pillar of a node.', {
  _param: open('Values that other keys refer to, as ${_param:name}.'),
  linux: open('The operating system.', {
    network: linuxNetworkKeys,
    system: open('The node’s name.', {
      name: hostname('The node’s hostname, without its domain.'),
      domain: domain('The domain that completes the hostname.'),
    }),
  }),
  kubeadm: closed('The cluster, and this node’s part in it.', {
    cluster: upstreamClusterKey,
    kubelet: upstreamKubeletKey,
    proxy: upstreamProxyKey,
    ...ownKeys,
  }),
});
