import { allWith, certificates, closed, flag, list, text } from '../../../spec/key';
import { loginKeys } from './login-keys';

/** What the mirrors of the two package repositories stand for. settings.yml says the same. */
export const packageSites = { kubernetes: 'https://pkgs.k8s.io', docker: 'https://download.docker.com' };

const proxy = closed('The proxy through which the nodes reach the outside.', {
  url: text('The runtime, the kubelet, apt, Helm and the downloads go through it. Pods do not.', {
    label: 'Address',
    format: 'proxy',
    placeholder: 'none',
  }),
  ...loginKeys('The account at the proxy.'),
  direct: list(
    'Names and ranges to reach without it, besides the cluster’s own.',
    text('A name with all below it, an address or a range.'),
    { label: 'Also direct', noun: 'name or range', format: 'directHost' },
  ),
  forMirrors: flag('For mirrors outside the site. Otherwise they are reached directly.', {
    label: 'Use it for the mirrors',
    default: false,
  }),
});

const mirrors = closed(
  'Servers that stand in for the public ones. The export’s mirror/ lists what they must hold.',
  allWith(
    { format: 'baseUrl', placeholder: 'none' },
    {
      images: text('A registry that containerd asks first for any image, by its name less the host.', {
        label: 'Images',
      }),
      charts: text('A chart repository that holds every chart, in place of each one’s own.', {
        label: 'Charts',
        format: 'chartRepository',
      }),
      kubernetes: text('A copy of the repository of kubeadm, the kubelet and kubectl.', {
        label: 'Kubernetes packages',
        placeholder: packageSites.kubernetes,
      }),
      docker: text('A copy of the repository of containerd and Docker Engine.', {
        label: 'Runtime packages',
        placeholder: packageSites.docker,
      }),
      system: list(
        'Lines of sources.list. apt then reads these and the two above, and no others.',
        text('A line such as deb https://mirror.example.org/ubuntu noble main.'),
        { label: 'System packages', noun: 'source', format: 'aptSource', placeholder: 'the machine’s own' },
      ),
      downloads: text('A folder that holds the archives of Helm and cri-dockerd, under their own names.', {
        label: 'Downloads',
      }),
    },
  ),
);

export const firewallKey = closed(
  'How the nodes get what they install, where the internet is out of reach.',
  {
    proxy,
    mirrors,
    ca: certificates('As PEM. Every node trusts it, for the proxy, the mirrors and any registry.'),
  },
);
