// Has real programs judge a site of three racks: its sign-in, its BGP objects, and its list of images.
// usage (as root, with helm and openssl on the PATH): JUDGES=DIR node scripts/trials/site.mjs CHARTS
// CHARTS is as for charts.mjs. Cilium's chart has no CRDs, so its objects are judged if CHARTS/cilium-crds has them.
import assert from 'node:assert/strict';
import { Buffer } from 'node:buffer';
import { spawn } from 'node:child_process';
import console from 'node:console';
import { sign } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import process from 'node:process';
import { setTimeout } from 'node:timers/promises';
import { parse, parseDocument } from 'yaml';
import { must, startApiServer } from './charts/api-server.mjs';
import { chartsInOwnNetwork } from './charts/own-network.mjs';
import { program, projectPath, run, scratch, version, write } from './upstream/trial-model.mjs';

const charts = chartsInOwnNetwork();
process.env.NO_PROXY = '*';
process.env.KUBECACHEDIR = join(scratch, 'cache');

const issuer = 'https://127.0.0.1:5556';
const [certificate, key] = ['provider.crt', 'provider.key'].map((name) => join(scratch, name));
const racks = [1, 2, 3];
const read = (...path) => readFileSync(join(...path), 'utf8');
const product = (...words) => must(process.execPath, projectPath('dist/cli/cluster-model.js'), ...words);
const kubectl = (...words) => must(program('kubectl'), ...words);

function edit(file, settings) {
  const document = parseDocument(read(file));
  for (const [name, value] of Object.entries(settings))
    document.setIn(['parameters', ...name.split(':')], value);
  writeFileSync(file, document.toString());
}

/** The deployment folder of a dual-stack cluster with a control node in each rack. */
function exported(engine, settings, rackSettings = () => ({})) {
  const [model, folder] = ['model', 'deploy'].map((name) => join(scratch, `${name}-${engine}`));
  const rows = racks.map(
    (n) => `ctl0${n},control,r${n},10.20.${n}.11/24,10.20.${n}.1,fd00:20:${n}::11/64,fd00:20:${n}::1`,
  );
  const heading = 'hostname,role,rack,control_address,control_gateway,control_address6,control_gateway6';
  const nodes = write('nodes.csv', [heading, ...rows].join('\n'));
  product(
    'new',
    model,
    '--name=demo',
    `--engine=${engine}`,
    `--kubernetes-version=${version}`,
    `--nodes=${nodes}`,
  );
  const classes = join(model, 'classes/cluster/demo/kubernetes');
  edit(join(classes, 'init.yml'), settings);
  for (const n of racks) edit(join(classes, `racks/r${n}.yml`), rackSettings(n));
  assert.equal(product('check', model, '--json').trim(), '[]');
  product('export', model, folder);
  return folder;
}

function withBgp(engine, settings) {
  const own = {
    'kubeadm:bgp:enabled': true,
    [`kubeadm:charts:${engine}:encapsulation`]: 'none',
    ...settings,
  };
  return exported(engine, own, (n) => ({
    'kubeadm:bgp:as': 64600 + n,
    'kubeadm:bgp:peerAs': 65000 + n,
  }));
}

function tokenOf(claims) {
  const all = {
    iss: issuer,
    aud: 'kubernetes',
    sub: 'ann',
    exp: Math.floor(Date.now() / 1000) + 600,
    ...claims,
  };
  const body = [{ alg: 'RS256' }, all]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  return `${body}.${sign('sha256', Buffer.from(body), read(key)).toString('base64url')}`;
}

async function judgeSignIn(folder) {
  kubectl('apply', '--server-side', '--validate=strict', '-f', join(folder, 'manifests/sign-in.yaml'));
  const config = parse(read(process.env.KUBECONFIG));
  const as = (claims, ...words) => {
    const own = { ...config, users: [{ ...config.users[0], user: { token: tokenOf(claims) } }] };
    return run(program('kubectl'), '--kubeconfig', write('user.conf', JSON.stringify(own)), ...words);
  };
  // The API server fetches the provider's keys a few seconds after it starts.
  for (let tries = 0; tries < 30 && !as({}, 'auth', 'whoami').isOk; tries++) await setTimeout(1000);
  assert.match(as({}, 'auth', 'whoami').output, /Username +oidc:ann/);
  const cases = [
    [{ groups: ['/admins'] }, 'kube-system', true],
    [{ groups: ['Blue team'] }, 'blue', true],
    [{ groups: ['Blue team'] }, 'default', false],
    [{ groups: ['system:masters'] }, 'default', false],
    [{ groups: ['/admins'], aud: 'another' }, 'default', false],
  ];
  for (const [claims, namespace, may] of cases)
    assert.equal(as(claims, 'get', 'pods', '--namespace', namespace).isOk, may, JSON.stringify(claims));
  return cases.length;
}

function judgeBgp(folder, definitions) {
  kubectl('apply', '--server-side', ...definitions.flatMap((path) => ['-f', path]));
  kubectl('wait', '--for=condition=Established', 'crd', '--all');
  const applied = kubectl(
    'apply',
    '--server-side',
    '--validate=strict',
    '-f',
    join(folder, 'manifests/bgp.yaml'),
  );
  // The playbook deletes any labelled object that the inventory does not list.
  const listed = Object.entries(parse(read(folder, 'inventory.yml')).all.vars.cluster_derived);
  const each = '{range .items[*]}{.metadata.namespace}/{.metadata.name}{"\\n"}{end}';
  for (const [kind, names] of listed.filter(([name]) => name.includes('BGP'))) {
    const found = kubectl('get', kind, '-A', '-l', 'cluster-model/derived', '-o', `jsonpath=${each}`);
    assert.deepEqual(found.trim().split('\n'), names.toSorted());
  }
  return applied.trim().split('\n').length;
}

/** Some projects set their version only when they package the chart, so there the list's tag stands in. */
function judgeImages(folder) {
  const listed = read(folder, 'mirror/images.txt').trim().split('\n');
  const config = join(folder, 'nodes/ctl01.demo.local/etc/kubernetes/kubeadm.yaml');
  const own = must(program('kubeadm'), 'config', 'images', 'list', '--config', config).trim().split('\n');
  const ofCharts = parse(read(folder, 'inventory.yml')).all.vars.cluster_charts.flatMap(
    ({ name, chart, version: pinned }) => {
      const values = ['--values', join(folder, `charts/${name}/values.yaml`)];
      const text = must(
        'helm',
        'template',
        name,
        join(charts, chart),
        ...values,
        '--skip-tests',
        '--kube-version',
        version,
      );
      const images = chart.startsWith('crd.') ? [] : [...text.matchAll(/^[ -]*image: "?([^\s"]+)/gm)];
      return images.map(([, image]) => image.replace(/:v0\.0\.[01].*/, `:v${pinned}`));
    },
  );
  const wanted = [...new Set([...own, ...ofCharts])];
  assert.deepEqual(listed.filter((image) => !image.startsWith('quay.io/calico/')).sort(), wanted.sort());
  return wanted;
}

must('ip', 'link', 'set', 'lo', 'up');
const subject = ['-subj', '/CN=provider', '-addext', 'subjectAltName=IP:127.0.0.1'];
must(
  'openssl',
  'req',
  '-x509',
  '-newkey',
  'rsa:2048',
  '-nodes',
  ...subject,
  '-keyout',
  key,
  '-out',
  certificate,
);
const provider = spawn(process.execPath, [
  projectPath('scripts/trials/site/provider.mjs'),
  issuer,
  certificate,
  key,
]);
process.on('exit', () => provider.kill());

// No controller manager runs here to fill the roles that are aggregated, such as edit.
const groups = {
  '/admins': { clusterRoles: ['cluster-admin'] },
  'Blue team': { namespaces: { blue: 'cluster-admin' } },
};
const calico = withBgp('calico', {
  'kubeadm:signIn': { issuer, ca: read(certificate), groups },
});
const cilium = withBgp('cilium', {
  'kubeadm:cluster:imageRepository': 'images.example.org/k8s',
});
const flannel = exported('flannel', {
  'kubeadm:charts:metallb:enabled': true,
  'kubeadm:charts:metallb:addresses': ['10.20.1.200-10.20.1.250'],
});
const images = new Set([calico, cilium, flannel].flatMap(judgeImages));

process.env.KUBECONFIG = await startApiServer(join(calico, 'nodes/ctl01.demo.local'));
const tokens = await judgeSignIn(calico);
const calicoKinds = ['bgpconfigurations', 'bgppeers'].map((kind) =>
  join(charts, `crd.projectcalico.org.v1/templates/calico/crd.projectcalico.org_${kind}.yaml`),
);
const ciliumKinds = join(charts, 'cilium-crds');
const objects = [
  judgeBgp(calico, calicoKinds),
  existsSync(ciliumKinds) ? judgeBgp(cilium, [ciliumKinds]) : 0,
];

console.log(
  `site: Kubernetes ${version} answers ${tokens} tokens as the model says, and accepts ${objects[0]} BGP objects of Calico and ${objects[1]} of Cilium; the lists have the ${images.size} images of kubeadm and the charts`,
);
process.exit(0);
