import { certificates, closed, flag, labelledChoice, list, mapping, named, text } from '../../../spec/key';
import { loginKeys } from './login-keys';

export const registryKey = closed('How images are pulled from this registry.', {
  mirrors: list('Asked in this order, before the registry itself.', text('A mirror’s URL.'), {
    label: 'Mirrors',
    noun: 'mirror',
    format: 'baseUrl',
  }),
  insecure: flag('Accepts any certificate from it, and plain HTTP.', { label: 'Insecure', default: false }),
  ca: certificates('The certificate of the authority that signed the registry’s, as PEM.'),
  ...loginKeys('The account to pull with.'),
});

export const runtimeKey = closed('What runs the containers.', {
  name: labelledChoice(
    'What the kubelet runs containers with.',
    { containerd: 'containerd', docker: 'Docker Engine, with cri-dockerd' },
    { label: 'Runtime', default: 'containerd', required: true },
  ),
  dataFolder: text('Where images and containers are kept. What a node has already is not moved.', {
    label: 'Data folder',
    format: 'folder',
  }),
  ociRuntime: text('The program that starts each container in place of runc. Install it as a package.', {
    label: 'OCI runtime',
    format: 'folder',
    placeholder: 'runc',
    suggestions: ['/usr/bin/nvidia-container-runtime', '/usr/bin/crun'],
  }),
  registries: named('Registries by host, such as docker.io.', registryKey),
  containerd: mapping('Further keys of containerd’s config.toml, in version 2.'),
  docker: mapping('Further keys of Docker’s daemon.json.'),
});
