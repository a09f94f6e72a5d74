// Gives each node of a site a network namespace, with the addresses and routes that we render for it, and has it
// reach every other. The switches and routers are built from the site's table, and know nothing of the model. Each
// network has a router of its own, so that a default route cannot stand in for a missing one.
// usage (as root): node scripts/trials/racks/routed.mjs
import { execFileSync, spawnSync } from 'node:child_process';
import console from 'node:console';
import { mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';
import { fileURLToPath, URL } from 'node:url';
import Papa from 'papaparse';
import { parse } from 'yaml';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const run = (program, ...args) => execFileSync(program, args, { encoding: 'utf8', stdio: 'pipe' });

// All that follows happens in namespaces of its own, which end with it.
if (process.argv[2] !== '--inside') {
  const args = ['--net', '--mount', process.execPath, here('routed.mjs'), '--inside'];
  process.exit(spawnSync('unshare', args, { stdio: 'inherit' }).status ?? 1);
}
run('mount', '-t', 'tmpfs', 'trial', '/run');

const clusterModel = (...args) => run(process.execPath, here('../../../dist/cli/cluster-model.js'), ...args);
const ip = (namespace, line) => run('ip', '-netns', namespace, ...line.split(' '));
const inside = (namespace, script) => run('ip', 'netns', 'exec', namespace, 'bash', '-ec', script);
const addAddress = (namespace, address, device) =>
  ip(namespace, `address replace ${address} dev ${device}${address.includes(':') ? ' nodad' : ''}`);

function addNamespace(name) {
  run('ip', 'netns', 'add', name);
  inside(name, 'echo 0 > /proc/sys/net/ipv6/conf/default/accept_dad; ip link set lo up');
}

/** A row's addresses on a network, each with its gateway. */
const addressesOf = (row, network) =>
  ['', '6'].flatMap((suffix) => {
    const [cidr, gateway] = [row[`${network}_address${suffix}`], row[`${network}_gateway${suffix}`]];
    return cidr ? { address: cidr.split('/')[0], gateway: `${gateway}/${cidr.split('/')[1]}` } : [];
  });

function cable(rows, nics) {
  for (const { hostname } of rows) addNamespace(hostname);
  for (const [router, nic] of Object.entries(nics)) {
    addNamespace(router);
    inside(router, 'echo 1 | tee /proc/sys/net/ipv4/ip_forward > /proc/sys/net/ipv6/conf/all/forwarding');
    for (const rack of new Set(rows.map((row) => row.rack))) ip(router, `link add ${rack} up type bridge`);
    for (const row of rows) {
      ip(
        router,
        `link add ${row.hostname} master ${row.rack} up type veth peer name ${nic} netns ${row.hostname}`,
      );
      ip(row.hostname, `link set ${nic} up`);
      for (const { gateway } of addressesOf(row, router)) addAddress(router, gateway, row.rack);
    }
  }
}

function applyNetplan(node, files) {
  const [, text] = Object.entries(files).find(([path]) => path.startsWith('/etc/netplan/'));
  for (const [device, { addresses, routes = [] }] of Object.entries(parse(text).network.ethernets)) {
    for (const address of addresses) addAddress(node, address, device);
    for (const { to, via } of routes) ip(node, `route add ${to} via ${via} dev ${device}`);
  }
}

/** The scripts of if-up.d are run as they are. */
function applyInterfaces(node, files) {
  for (const stanza of files['/etc/network/interfaces'].split(/^iface /m).slice(1)) {
    const [device] = stanza.split(' ');
    const option = (name) => new RegExp(`^\\s+${name} (\\S+)`, 'm').exec(stanza)?.[1];
    if (!option('address')) continue;
    addAddress(node, `${option('address')}/${option('netmask')}`, device);
    if (option('gateway')) ip(node, `route add default via ${option('gateway')} dev ${device}`);
    for (const [path, script] of Object.entries(files))
      if (path.startsWith('/etc/network/if-up.d/')) inside(node, `IFACE=${device}\n${script}`);
  }
}

/** Nothing listens there, so a refusal is the other node's own answer. */
function reaches(node, address) {
  const connect = `exec 3<> /dev/tcp/${address}/9`;
  const options = { encoding: 'utf8', env: { ...process.env, LC_ALL: 'C' } };
  const { stderr } = spawnSync('ip', ['netns', 'exec', node, 'timeout', '5', 'bash', '-c', connect], options);
  return stderr.includes('Connection refused');
}

function trial(name, rows, nics, flags) {
  const scratch = mkdtempSync('/run/model');
  writeFileSync(join(scratch, 'nodes.csv'), Papa.unparse(rows));
  clusterModel(
    'new',
    join(scratch, 'model'),
    '--name=site',
    `--nodes=${join(scratch, 'nodes.csv')}`,
    ...flags,
  );
  const rendered = JSON.parse(clusterModel('render', join(scratch, 'model'), '--json'));
  cable(rows, nics);
  for (const { hostname } of rows) {
    const { files } = rendered[`${hostname}.site.local`];
    ('/etc/network/interfaces' in files ? applyInterfaces : applyNetplan)(hostname, files);
  }
  const paths = rows.flatMap((from) =>
    rows
      .filter((to) => to !== from)
      .flatMap((to) => Object.keys(nics).flatMap((network) => addressesOf(to, network)))
      .map(({ address }) => [from.hostname, address]),
  );
  const broken = paths.filter(([node, address]) => !reaches(node, address));
  for (const [node, address] of broken) console.log(`FAIL ${name}: ${node} does not reach ${address}`);

  // Without its routes a node must fail, or the racks are not apart.
  const [first] = rows;
  const [{ address }] = addressesOf(
    rows.find(({ rack }) => rack !== first.rack),
    'control',
  );
  ip(first.hostname, `-${address.includes(':') ? 6 : 4} route flush dev ${nics.control} proto boot`);
  const isApart = !reaches(first.hostname, address);
  if (!isApart) console.log(`FAIL ${name}: ${first.hostname} reaches ${address} without a route`);
  console.log(`${name}: ${paths.length - broken.length} of ${paths.length} paths hold`);
  run('ip', '-all', 'netns', 'delete');
  return broken.length === 0 && isApart;
}

const table = (path) =>
  Papa.parse(readFileSync(here(path), 'utf8'), { header: true, skipEmptyLines: true }).data;
const threeRacks = table('three-racks.csv');
const without = (pattern) =>
  threeRacks.map((row) => Object.fromEntries(Object.entries(row).filter(([title]) => !pattern.test(title))));
const twoNics = { deploy: 'ens3', control: 'ens4' };

const results = [
  trial('two racks, one NIC', table('../../../../shared/conformance/two-racks.csv'), { control: 'ens3' }, []),
  trial('three racks, two NICs, dual-stack', threeRacks, twoNics, []),
  trial('three racks, IPv6 only', without(/_(address|gateway)$/), { control: 'ens3' }, []),
  trial('three racks, two NICs, Salt', without(/6$/), twoNics, ['--target=salt']),
];
process.exit(results.every(Boolean) ? 0 : 1);
