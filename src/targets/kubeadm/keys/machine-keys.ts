import { allWith, closed, host, list, mapping, named, port, text } from '../../../spec/key';

const access = allWith(
  { section: 'SSH access' },
  {
    user: text('The account that the playbook signs in to. It needs sudo.', {
      label: 'User',
      format: 'user',
      required: true,
    }),
    port: port('The machine’s SSH port.', { label: 'Port', default: 22 }),
    bastion: text('A host to jump through, such as admin@gate.example.org.', {
      label: 'Bastion',
      format: 'jumpHosts',
      placeholder: 'none',
    }),
    address: host('Where the machine answers before its interfaces are set up.', {
      label: 'First address',
      placeholder: 'its address in the cluster',
    }),
  },
);

const system = allWith(
  { section: 'Operating system' },
  {
    packages: list('Further packages to install, each with =version to pin it.', text('A package’s name.'), {
      label: 'Packages',
      noun: 'package',
      format: 'package',
      suggestions: ['nfs-common', 'open-iscsi', 'multipath-tools'],
    }),
    sysctl: mapping('Further kernel settings, such as vm.max_map_count. Forwarding is already on.', {
      label: 'Sysctls',
      noun: 'sysctl',
    }),
    modules: list('Modules to load at boot, besides overlay and br_netfilter.', text('A module’s name.'), {
      label: 'Kernel modules',
      noun: 'module',
      format: 'name',
    }),
    timeServers: list('NTP servers, in place of the distribution’s.', host('A time server.'), {
      label: 'Time servers',
      noun: 'time server',
    }),
  },
);

export const machineKey = closed('The machine, and how the playbook reaches it.', {
  ...access,
  admins: named(
    'Who may sign in to that account, by name.',
    list('Each is the line of a .pub file. The admin goes with the last.', text('A public key.'), {
      label: 'Public keys',
      noun: 'key',
      format: 'publicKey',
    }),
  ),
  ...system,
});
