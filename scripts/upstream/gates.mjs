import { readAllGo, readGo, staging } from './go-source.mjs';

const mainFile = 'pkg/features/kube_features.go';

/** The files that register gates. The components share all but a few of them. */
const registered = [
  mainFile,
  'pkg/features/versioned_kube_features.go',
  staging('client-go/features/known_features.go'),
  staging('component-base/logs/api/v1/kube_features.go'),
  staging('component-base/metrics/features/kube_features.go'),
  staging('component-base/zpages/features/kube_features.go'),
  staging('controller-manager/pkg/features/kube_features.go'),
];

/** The files that only name gates, which the main file registers. */
const naming = ['apiserver', 'apiextensions-apiserver'].map((name) =>
  staging(`${name}/pkg/features/kube_features.go`),
);

/** A constant is not always spelled as its gate is. */
function gateNamer(root) {
  const constants = readAllGo(root, [...registered, ...naming]).matchAll(
    /^\s*(\w+)(?:\s+\S+)?\s+= \S*"(\w+)"/gm,
  );
  const names = new Map([...constants].map(([, constant, name]) => [constant, name]));
  return (constant) => {
    const bare = constant.replace(/^\w+\./, '');
    return names.get(bare) ?? bare;
  };
}

/** Such as `alpha off` or `ga on locked`. */
function stateOf(spec) {
  const stage = /PreRelease: (?:\w+\.)?(\w+)/.exec(spec)[1].toLowerCase();
  const locked = spec.includes('LockToDefault: true') ? ' locked' : '';
  return `${stage} ${/\bDefault: true/.test(spec) ? 'on' : 'off'}${locked}`;
}

export function readGates(root, minor) {
  readGo(root, mainFile);
  const nameOf = gateNamer(root);
  const rows = { AllAlpha: 'alpha off', AllBeta: 'beta off' };
  const entries = /^\s+([\w.]+):\s+\{((?:\s*\{.*\},.*)+|.*PreRelease.*)/gm;
  for (const [, constant, specs] of readAllGo(root, registered).matchAll(entries)) {
    const inForce = specs
      .split('\n')
      .findLast((spec) => spec.includes('PreRelease') && Number(/"1\.(\d+)"/.exec(spec)?.[1] ?? 0) <= minor);
    if (inForce) rows[nameOf(constant)] = stateOf(inForce);
  }
  return rows;
}

/** For each gate, those that must be on while it is. */
export function readGateNeeds(root) {
  const nameOf = gateNamer(root);
  const table = /^var defaultKubernetesFeatureGateDependencies .*$([^]*?)^\}/m.exec(readGo(root, mainFile));
  return Object.fromEntries(
    [...(table?.[1] ?? '').matchAll(/([\w.]+):\s+\{([^}]+)\}/g)]
      .map(([, gate, needs]) => [
        nameOf(gate),
        (needs.match(/[\w.]+(?![\w.(])/g) ?? []).map(nameOf).join(' '),
      ])
      .filter(([, needs]) => needs),
  );
}

export function readKubeadmGates(root) {
  const source = readGo(root, 'cmd/kubeadm/app/features/features.go');
  const entries = source.matchAll(/(\w+):\s+\{\s*FeatureSpec: featuregate\.FeatureSpec(\{.*?\})/g);
  return Object.fromEntries([...entries].map(([, name, spec]) => [name, stateOf(spec)]));
}
