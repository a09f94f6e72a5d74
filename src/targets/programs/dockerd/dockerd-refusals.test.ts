import { expect, it } from 'vitest';
import { parseYaml } from '../../../yaml/parse';
import { dockerdRefusals } from './dockerd-refusals';

it.each([
  ['{data-root: /srv}', 1703, 'error: Docker 17.03 has no option data-root: it came by 17.05.'],
  ['{data-root: /srv}', 1705, ''],
  ['{graph: /srv}', 2800, 'removed by 24'],
  ['{insecure-registry: [a]}', 2010, 'warning: Docker 20.10 ignores insecure-registry'],
  ['{tlsverify: "true"}', 2010, 'must be true or false'],
  ['{log-opts: {max-file: 3}}', 2010, 'log-opts:max-file must be a text'],
  ['{log-opts: {max-size: 50 megs}}', 2010, 'a size, such as 50m'],
  ['{dns: [dns.example.org]}', 112, 'an IP address'],
  ['{bridge: br0, bip: 10.9.0.1/24}', 112, 'bip cannot be set beside bridge'],
  ['{bip: 10.9.0.1/24, fixed-cidr: 10.9.0.128/25}', 112, ''],
  ['{bip: 10.9.0.1/24, fixed-cidr: 10.9.0.0/16}', 112, 'is not inside bip'],
  ['{icc: false, iptables: false}', 112, 'icc cannot be false'],
  ['{log-driver: journald, log-opts: {max-size: 5m, tag: a}}', 112, 'journald has no option max-size'],
  ['{log-driver: journal}', 2010, 'did you mean journald?'],
  ['{log-driver: grafana/loki, log-opts: {loki-url: a}}', 2010, ''],
  ['{exec-opts: [native.cgroupdriver=sytemd]}', 2010, 'cgroupfs or systemd'],
  ['{default-runtime: nvidia}', 2010, 'not among runtimes'],
  ['{default-runtime: nvidia, runtimes: {nvidia: {path: a}}}', 2010, ''],
  ['{registry-mirrors: ["cache.lab:5000"]}', 112, 'warning: From Docker 17.04'],
  ['{registry-mirrors: ["cache.lab:5000"]}', 1706, 'error: A mirror must be a URL'],
  ['{registry-mirrors: ["https://cache.lab/hub"]}', 2010, 'no path'],
  ['{registry-mirrors: ["https://cache.lab/hub"]}', 2800, ''],
  ['{registry-mirrors: ["https://me:hush@cache.lab"]}', 2800, 'not "https://…@cache.lab"'],
])('%s on %i: %s', (yaml, version, expected) => {
  const said = [...dockerdRefusals(parseYaml(yaml).value, [version, version])].map(
    ({ severity = 'error', message }) => `${severity}: ${message}`,
  );
  expect(said).toEqual(expected ? [expect.stringContaining(expected)] : []);
});
