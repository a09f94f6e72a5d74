import { closed, domain, hostname, mapping, open } from '../../../spec/key';
import { linuxNetworkKeys } from '../../linux/keys';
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
    cluster: mapping('Fields of kubeadm’s ClusterConfiguration. Each extraArgs is a mapping here.'),
    kubelet: mapping('Fields of KubeletConfiguration.'),
    proxy: mapping('Fields of KubeProxyConfiguration.'),
    ...ownKeys,
  }),
});
