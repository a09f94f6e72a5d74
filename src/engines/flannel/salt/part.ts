import { formatCidr } from '../../../net/subnet';
import type { JsonDraft } from '../../../spec/json-lines';
import { cidr, closed, flag, open, text } from '../../../spec/key';
import type { SaltPart } from '../../salt-part';
import { flannel } from '../engine';

export default {
  engine: () => flannel,
  keys: closed('Flannel carries pod traffic in an overlay.', {
    enabled: flag('Connects pods with Flannel.', { default: false }),
    private_ip_range: cidr('The range from which pods take their addresses.'),
    flanneld_options: open('Further flags for flanneld.', {
      iface: text('The device that carries the overlay. It must have this name on every node.', {
        id: 'flannel-interface',
        label: 'Interface',
        format: 'interface',
        placeholder: 'that of the default route',
        namesDevice: { user: 'Flannel, which has one interface name for all nodes,', isClusterWide: true },
      }),
    }),
  }),
  addons: { flannel: { runs: 'Flannel', help: 'Flannel’s pods.' } },
  parameterNames: /^(kubernetes_)?flannel_/,
  // It runs flanneld beside Docker.
  withoutCniOn: ['2017.09'],

  ranges: (home) => [{ kind: 'pod range', path: [...home, 'private_ip_range'] }],

  install({ setParameter, pods }) {
    setParameter('flannel_private_ip_range', formatCidr(pods));
  },

  form: ({ field, imageField, podRangeField, onAddon, onMaster }) => [
    {
      id: 'flannel',
      title: 'Flannel',
      settings: [
        podRangeField(onMaster('private_ip_range'), { help: 'Each node takes a /24 of it for its pods.' }),
        imageField(onAddon('flannel:image'), { id: 'flannel-image', label: 'Image' }),
        field(onMaster('flanneld_options:iface')),
      ],
    },
  ],

  cniFile({ formula }) {
    const cniVersion = formula === '2018.11' ? '0.3.0' : undefined;
    const plugins: JsonDraft[] = [
      { type: 'flannel', cniVersion, delegate: { hairpinMode: true, isDefaultGateway: true } },
      { type: 'portmap', cniVersion, capabilities: { portMappings: true } },
    ];
    return [`${formula === '2018.11' ? 12 : 11}-flannel.conflist`, { name: 'cbr0', cniVersion, plugins }];
  },
} satisfies SaltPart;
