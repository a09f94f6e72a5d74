import { anyTime } from '../../grammar/durations';
import {
  fraction,
  goBoolean,
  integerOfBits,
  integerWhere,
  listOf,
  wholeFromZero,
} from '../../grammar/flag-values';
import { type Grammar, oneOf } from '../../grammar/grammar';
import { ipAddress, portRange, rangePerFamily, urlOf } from '../../grammar/hosts';
import { imageReference } from '../../grammar/images';
import { cipherSuites, tlsVersions } from './shared-facts';
import type { TableName } from './tables';

type Grammars = Readonly<Record<string, Grammar>>;

const ofType: Grammars = {
  bool: goBoolean,
  int32: integerOfBits(32),
  int64: integerOfBits(64),
  uint: wholeFromZero,
  float: fraction,
  duration: anyTime,
  ip: ipAddress,
};

const port = integerWhere('a port up to 65535', (number) => number >= 0 && number <= 65535);
const all = (grammar: Grammar, names: string): Grammars =>
  Object.fromEntries(names.split(' ').map((name) => [name, grammar]));

const logging: Grammars = { v: wholeFromZero, 'logging-format': oneOf('text', 'json') };

const serving: Grammars = {
  ...logging,
  ...all(port, 'secure-port insecure-port'),
  'tls-min-version': oneOf(...tlsVersions),
  'tls-cipher-suites': listOf({
    wanted: 'a cipher suite such as TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256',
    fits: (text) => cipherSuites.includes(text),
  }),
};

/** What a program asks of a value beyond its type. Most of the kubelet's flags are judged as its fields are. */
const ofProgram: Partial<Record<TableName, Grammars>> = {
  kubelet: { ...logging, 'node-ip': listOf(ipAddress), 'pod-infra-container-image': imageReference },
  'kube-apiserver': {
    ...serving,
    ...all(wholeFromZero, 'audit-log-maxage audit-log-maxbackup audit-log-maxsize'),
    ...all(wholeFromZero, 'max-requests-inflight max-mutating-requests-inflight min-request-timeout'),
    ...all(oneOf('batch', 'blocking', 'blocking-strict'), 'audit-log-mode audit-webhook-mode'),
    'audit-log-format': oneOf('json', 'legacy'),
    'authorization-mode': listOf(oneOf('Node', 'RBAC', 'Webhook', 'ABAC', 'AlwaysAllow', 'AlwaysDeny')),
    'endpoint-reconciler-type': oneOf('lease', 'master-count', 'none'),
    'kubernetes-service-node-port': port,
    'oidc-issuer-url': urlOf(['https'], 'https://login.example.org'),
    'service-cluster-ip-range': rangePerFamily,
    'service-node-port-range': portRange,
  },
  'kube-controller-manager': { ...serving, ...all(rangePerFamily, 'cluster-cidr service-cluster-ip-range') },
  'kube-scheduler': serving,
  etcd: {
    ...all(
      listOf(urlOf(['http', 'https', 'unix', 'unixs'], 'https://10.20.0.11:2379')),
      'listen-client-urls listen-peer-urls listen-metrics-urls advertise-client-urls initial-advertise-peer-urls',
    ),
    'auto-compaction-mode': oneOf('periodic', 'revision'),
    'initial-cluster-state': oneOf('new', 'existing'),
    'log-level': oneOf('debug', 'info', 'warn', 'error', 'dpanic', 'panic', 'fatal'),
  },
};

/** The grammar that a flag's value breaks. An empty text unsets a flag that takes texts. */
export function brokenGrammar(
  program: TableName,
  name: string,
  type: string,
  text: string,
): Grammar | undefined {
  const own = text === '' ? undefined : ofProgram[program]?.[name];
  const typed = text === '' && type === 'ip' ? undefined : ofType[type];
  return [typed, own].find((grammar) => grammar?.fits(text) === false);
}
