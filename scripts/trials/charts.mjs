// Renders each chart with our values, for each encapsulation and IP family, and has a live API server judge the result.
// usage (as root, with helm on the PATH): JUDGES=DIR node scripts/trials/charts.mjs CHARTS
// CHARTS holds a folder for each chart, named as the chart is; docs/trials.md lists them.
import assert from 'node:assert/strict';
import console from 'node:console';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';
import { parse, parseAllDocuments, parseDocument } from 'yaml';
import { must, startApiServer } from './charts/api-server.mjs';
import { chartsInOwnNetwork } from './charts/own-network.mjs';
import { clusterModel, program, run, scratch, version, write } from './upstream/trial-model.mjs';

const charts = chartsInOwnNetwork();

const podRange = '172.24.0.0/16';
const linkMtu = 9000;
const pool = '10.20.0.200-10.20.0.250';

const named = (objects, kind, name) =>
  objects.find((each) => each.kind === kind && (!name || each.metadata.name === name));

/** For each engine, what its rendered objects say of the range, the MTU and the mode, and what each case expects. */
const engines = {
  calico: {
    read(objects) {
      const { mtu, ipPools } = named(objects, 'Installation').spec.calicoNetwork;
      return [ipPools[0].cidr, mtu, ipPools[0].encapsulation];
    },
    cases: {
      vxlan: [linkMtu - 50, 'VXLAN'],
      'vxlan-cross-subnet': [linkMtu - 50, 'VXLANCrossSubnet'],
      ipip: [linkMtu - 20, 'IPIP'],
      'ipip-cross-subnet': [linkMtu - 20, 'IPIPCrossSubnet'],
      none: [linkMtu, 'None'],
    },
  },
  cilium: {
    read(objects) {
      const { data } = named(objects, 'ConfigMap', 'cilium-config');
      const mode =
        data['routing-mode'] === 'tunnel' ? data['tunnel-protocol'] : data['ipv4-native-routing-cidr'];
      return [data['cluster-pool-ipv4-cidr'], Number(data.mtu), mode];
    },
    cases: { vxlan: [linkMtu, 'vxlan'], geneve: [linkMtu, 'geneve'], none: [linkMtu, podRange] },
  },
  flannel: {
    read(objects) {
      assert.ok(
        named(objects, 'DaemonSet').spec.template.spec.containers[0].command.includes('--iface=ens4'),
      );
      const { Network, Backend } = JSON.parse(named(objects, 'ConfigMap').data['net-conf.json']);
      return [Network, Backend.MTU, Backend.Type];
    },
    cases: { vxlan: [linkMtu, 'vxlan'], wireguard: [linkMtu, 'wireguard'], none: [undefined, 'host-gw'] },
  },
};

function edit(file, settings) {
  const document = parseDocument(readFileSync(file, 'utf8'));
  for (const [key, value] of Object.entries(settings))
    document.setIn(['parameters', ...key.split(':')], value);
  writeFileSync(file, document.toString());
}

function product(...words) {
  const { isOk, output } = clusterModel(...words);
  assert.ok(isOk, output);
}

/** The deployment folder of a new cluster with this engine, MetalLB and a manifest. */
function exported(engine, encapsulation, proxyMode) {
  const [model, folder] = ['model', 'deploy'].map((name) =>
    join(scratch, `${name}-${engine}-${encapsulation}`),
  );
  product(
    'new',
    model,
    '--name=demo',
    '--target=kubeadm',
    `--engine=${engine}`,
    `--kubernetes-version=${version}`,
  );
  const classes = join(model, 'classes/cluster/demo');
  edit(join(classes, 'infra/init.yml'), { 'linux:network:interface:ens4:mtu': linkMtu });
  edit(join(classes, 'kubernetes/init.yml'), {
    'kubeadm:cluster:networking:podSubnet': podRange,
    'kubeadm:proxy:mode': proxyMode,
    [`kubeadm:charts:${engine}:encapsulation`]: encapsulation,
    'kubeadm:charts:metallb:enabled': true,
    'kubeadm:charts:metallb:addresses': [pool],
    'kubeadm:manifests:site': [
      {
        apiVersion: 'v1',
        kind: 'ConfigMap',
        metadata: { name: 'site' },
        data: { a: 'y', b: '1e3', c: 'x\ny\n' },
      },
    ],
  });
  product('check', model);
  product('export', model, folder);
  return folder;
}

/** The same with IPv6, where every setting is the wizard's. */
function exportedWith(engine, families) {
  const [model, folder] = ['model', 'deploy'].map((name) => join(scratch, `${name}-${engine}-${families}`));
  product(
    'new',
    model,
    '--name=demo',
    `--engine=${engine}`,
    `--ip-families=${families}`,
    `--kubernetes-version=${version}`,
  );
  product('export', model, folder);
  return folder;
}

const objectsIn = (text) =>
  parseAllDocuments(text, { version: '1.1', uniqueKeys: false }).flatMap((each) => each.toJS() ?? []);
const kubectl = (...words) => must(program('kubectl'), '--request-timeout=10m', ...words);
const dryRun = (...words) =>
  kubectl('apply', '--server-side', '--force-conflicts', '--validate=strict', '--dry-run=server', ...words);
const figures = { renderings: 0, objects: 0, pods: 0, installed: new Set(), manifests: 0 };

/** Pod Security judges pods, and lets the workloads that would make them through. */
function admitPods(objects, namespace) {
  const items = objects
    .filter(({ spec }) => spec?.template?.spec?.containers)
    .map(({ metadata, spec }) => ({
      apiVersion: 'v1',
      kind: 'Pod',
      metadata: { name: metadata.name, namespace: metadata.namespace ?? namespace },
      spec: spec.template.spec,
    }));
  if (items.length > 0)
    dryRun('-f', write('pods.json', JSON.stringify({ apiVersion: 'v1', kind: 'List', items })));
  figures.pods += items.length;
}

/** Returns the release's objects. It is also installed, since a dry run creates no namespace, kind or account. */
function judgeRelease(folder, { name, chart, version: pinned, namespace }) {
  const source = join(charts, chart);
  const own = parse(readFileSync(join(source, 'Chart.yaml'), 'utf8')).version;
  // Some projects set the version only when they package the chart.
  if (!/^v?0\.0/.test(own)) assert.equal(own, pinned, `${source} is not the pinned version`);
  const release = [
    name,
    source,
    '--namespace',
    namespace,
    '--values',
    join(folder, `charts/${name}/values.yaml`),
  ];
  const text = must('helm', 'template', ...release, '--include-crds', '--kube-version', version);
  const objects = objectsIn(text);
  if (!figures.installed.has(name)) must('helm', 'upgrade', '--install', ...release);
  const items = objects.map((each) => ({ ...each, metadata: { namespace, ...each.metadata } }));
  dryRun('-f', write('release.json', JSON.stringify({ apiVersion: 'v1', kind: 'List', items })));
  admitPods(objects, namespace);
  figures.installed.add(name);
  figures.renderings++;
  figures.objects += objects.length;
  return objects;
}

function planOf(folder) {
  const { vars } = Object.values(parse(readFileSync(join(folder, 'inventory.yml'), 'utf8')))[0];
  return { releases: vars.cluster_charts, manifests: vars.cluster_manifests };
}

function judgeAddOns(folder) {
  const { releases, manifests } = planOf(folder);
  for (const release of releases.filter(({ name }) => !figures.installed.has(name))) {
    const objects = judgeRelease(folder, release);
    const [container] = named(objects, 'Deployment').spec.template.spec.containers;
    assert.doesNotMatch(container.args.join(' '), /insecure/);
    if (release.name !== 'kubelet-csr-approver') continue;
    const settings = Object.fromEntries(container.env.map(({ name, value }) => [name, value]));
    assert.equal(settings.PROVIDER_REGEX, '^(ctl01|ctl02|ctl03|cmp01|cmp02)$');
    assert.equal(
      settings.PROVIDER_IP_PREFIXES,
      [11, 12, 13, 21, 22].map((host) => `10.20.0.${host}/32`).join(),
    );
  }
  // No pod runs here to answer for MetalLB's webhook, so its kinds' schemas alone judge the pool.
  kubectl('delete', 'validatingwebhookconfiguration', 'metallb-webhook-configuration');
  const accepted = manifests.map((name) =>
    dryRun('-f', join(folder, `manifests/${name}.yaml`), '--output=json'),
  );
  assert.ok(accepted[0].includes(pool));
  assert.deepEqual(JSON.parse(accepted[1]).data, { a: 'y', b: '1e3', c: 'x\ny\n' });
  figures.manifests = accepted.length;
}

/** Without this, that the charts' pods are admitted would prove nothing. */
function requirePodSecurity() {
  const words = ['run', 'a', '--image=a', '--privileged', '--dry-run=server'];
  assert.match(run(program('kubectl'), ...words).output, /violates PodSecurity "baseline/);
}

process.env.NO_PROXY = '*';
for (const home of ['CACHE', 'CONFIG', 'DATA']) process.env[`HELM_${home}_HOME`] = join(scratch, 'helm');
process.env.KUBECACHEDIR = join(scratch, 'cache');

const cases = Object.entries(engines).flatMap(([engine, { read, cases: ways }]) =>
  Object.entries(ways).map(([way, expected], index) => {
    const folder = exported(engine, way, index === 0 ? 'iptables' : 'nftables');
    return { engine, way, read, expected: [podRange, ...expected], folder };
  }),
);
process.env.KUBECONFIG = await startApiServer(join(cases[0].folder, 'nodes/ctl01.demo.local'));
// The controller manager, which does not run here, would create these.
for (const namespace of ['default', 'kube-system'])
  kubectl('create', 'serviceaccount', 'default', '--namespace', namespace);
requirePodSecurity();
for (const { engine, way, read, expected, folder } of cases) {
  kubectl('apply', '--server-side', '-f', join(folder, 'charts/namespaces.yaml'));
  const own = planOf(folder).releases.filter(({ name }) => name.startsWith(engine));
  const objects = own
    .filter(({ name }) => name === engine || !figures.installed.has(name))
    .flatMap((release) => judgeRelease(folder, release));
  assert.deepEqual(read(objects), expected, `${engine} with ${way}`);
}
for (const engine of Object.keys(engines)) {
  for (const families of ['dual', 'ipv6']) {
    const folder = exportedWith(engine, families);
    const release = planOf(folder).releases.find(({ name }) => name === engine);
    const text = JSON.stringify(
      judgeRelease(folder, release).filter(({ kind }) => /^(ConfigMap|Installation)$/.test(kind)),
    );
    assert.ok(text.includes('fd00:128::/48'), `${engine} lacks the IPv6 range`);
    assert.equal(
      /\b10\.\d+\.0\.0\//.test(text),
      families === 'dual',
      `${engine}'s IPv4 range with ${families}`,
    );
  }
}
judgeAddOns(cases[0].folder);

const { renderings, objects, pods, installed, manifests } = figures;
console.log(
  `charts: Kubernetes ${version} accepts ${renderings} renderings of ${installed.size} charts (${cases.length} encapsulations), with ${objects} objects, ${pods} pods and ${manifests} manifests`,
);
