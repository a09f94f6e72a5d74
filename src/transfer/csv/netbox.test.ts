import Papa from 'papaparse';
import { expect, it } from 'vitest';
import { checkProject } from '../../checks/check-project';
import { addressesOf } from '../../project/node-addresses';
import { projectOf } from '../../test-support/changing';
import { createFromTable } from './create-from-table';

/** The titles of NetBox's Current View as it is installed, from 3.0 to 4.6, and of All Data in 4.6. */
const usual = 'Name,Status,Tenant,Site,Location,Rack,Role,Manufacturer,Type,IP Address';
const all = `${usual},ID,Tenant Group,Serial number,Asset tag,Region,Site Group,Parent Device,Position (Device Bay),Position,Rack face,Latitude,Longitude,Airflow,IPv4 Address,IPv6 Address,OOB IP,Cluster,Virtual Chassis,VC Position,VC Priority,Description,Config Template,Comments,Contacts,Tags,Created,Last updated,U Height,Platform,Console ports,Console server ports,Power ports,Power outlets,Interfaces,Front ports,Rear ports,Device bays,Module bays,Inventory items`;

const device = (Name, Role, Rack, address = '', more = {}) => ({
  ...{
    Name,
    Role,
    Rack,
    Status: 'Active',
    Site: 'Oslo',
    Location: 'Hall A',
    Manufacturer: 'Dell',
    Type: 'R650',
  },
  ...{ 'IP Address': address, 'IPv4 Address': address, ...more },
});
const exportOf = (titles, data) => Papa.unparse({ fields: titles.split(','), data });

function read(text) {
  const { files, notes, options } = createFromTable(text, {});
  const project = projectOf(files);
  const nodes = project.nodes.map((node) =>
    [node.hostname, node.role, node.rack, addressesOf(project, node).control].join(' '),
  );
  return { project, nodes, notes: notes.join('\n'), domain: options.domain };
}

const devices = [
  device('Unnamed device', 'Patch Panel', 'R01'),
  device('Unnamed device', 'Kubernetes Worker', 'R01'),
  device('Blanking 1U', 'Cable Management', 'R01'),
  device('db01.corp.example', 'Database Server', 'R01', '172.20.0.5/16'),
  device('fs01', 'Server', 'R01', '172.20.0.6/16'),
  device('K8S-M1.osl.example.com', 'Kubernetes Control Plane', 'R01', '10.5.1.11/24', {
    Description: 'Was 10.1.1.4',
    Comments: '# History\r\n\r\nmoved, 2024\r\n* "new" PSU',
    'OOB IP': '10.9.0.1/24',
  }),
  device('k8s-w1.osl.example.com', 'Kubernetes GPU Worker', 'Rack 12 (F-204)', '10.5.2.21/24', {
    Status: 'Planned',
  }),
  device('k8s-w2.osl.example.com', 'k8s-node', '', '10.5.2.22/24'),
  device('k8s-w3.osl.example.com', 'Kubernetes Worker', 'Rack 12 (F-204)'),
  device('k8s-w4.old.example.com', 'Kubernetes Worker', 'R09', '10.5.9.21/24', { Status: 'Decommissioning' }),
  device('PDU A', 'Power Distribution', 'R01'),
  device('sdn1', 'SDN Controller', 'R01', '10.5.1.5/24'),
  device('stack:2', 'ToR Switch', 'R01', '192.0.2.1/32'),
];

it.each([
  ['its usual columns', exportOf(usual, devices)],
  ['all data', exportOf(all, devices)],
  [
    'names on lines of their own',
    exportOf(
      usual,
      devices.map((each) => ({ ...each, Name: `\n\n    ${each.Name}\n\n` })),
    ),
  ],
])('finds the nodes among NetBox’s devices, with %s', (_, text) => {
  const { project, nodes, notes, domain } = read(text);
  expect(nodes).toEqual([
    'k8s-m1 control r01 10.5.1.11',
    'k8s-w1 compute rack-12-f-204 10.5.2.21',
    'k8s-w2 compute rack-12-f-204 10.5.2.22',
    'k8s-w3 compute rack-12-f-204 10.5.2.23',
  ]);
  expect(domain).toBe('osl.example.com');
  expect(notes).toMatch(/k8s-w4.* is left out. Its status is “Decommissioning”/);
  expect(notes).toMatch(/fs01.* is left out. Its role, “Server”, and its tags name neither/);
  expect(notes).toContain('no control address for k8s-w3');
  expect(notes).toContain('Each of the columns “Status”, “Site”, “Location”');
  expect(checkProject(project)).toEqual([]);
});

it('takes a server’s role from its tags, and any server for a compute node where none is marked', () => {
  const servers = (Tags) => [
    device('a1', 'Server', '01', '10.5.1.11/24', { Tags: 'prod,k8s-control-plane' }),
    device('a2', 'Server', '01', '10.5.1.12/24', { Tags }),
    device('a3', 'Server', '01', '10.5.1.13/24'),
  ];
  const nodes = ['a1 control 01 10.5.1.11', 'a2 compute 01 10.5.1.12', 'a3 compute 01 10.5.1.13'];
  expect(read(exportOf(all, servers('prod'))).nodes).toEqual(nodes);
  expect(read(exportOf(all, servers('prod,Worker'))).nodes).toEqual(nodes.slice(0, 2));
});

it('tells racks of one name apart by their location', () => {
  const text = exportOf(usual, [
    device('m1', 'Control Plane', 'R01', '10.5.1.11/24'),
    device('w1', 'Worker', 'R01', '10.5.2.21/24', { Location: 'Hall B' }),
  ]);
  expect(read(text).nodes).toEqual(['m1 control hall-a-r01 10.5.1.11', 'w1 compute hall-b-r01 10.5.2.21']);
});

it('names the cause where no device is a node', () => {
  const text = exportOf(usual, [device('hv1', 'Hypervisor', 'R01', '10.5.1.11/24')]);
  expect(() => read(text)).toThrow(/Every row is left out.*\nLine 2: Its role, “Hypervisor”/);
});
