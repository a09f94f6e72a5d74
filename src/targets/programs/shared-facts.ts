import { grammarOf } from '../../grammar/grammar';
import type { Facts, FactTable } from './schema';

export const mostInt32 = 2 ** 31 - 1;
export const fromZero: Facts = { range: [0, mostInt32] };
export const markBit: Facts = { range: [0, 31] };
export const oomScore: Facts = { range: [-1000, 1000], default: -999 };

export const tlsVersions = ['10', '11', '12', '13'].map((version) => `VersionTLS${version}`);

export const cipherSuites = [
  ...['AES_128_GCM_SHA256', 'AES_256_GCM_SHA384', 'CHACHA20_POLY1305_SHA256'].map((name) => `TLS_${name}`),
  ...['ECDHE_ECDSA', 'ECDHE_RSA', 'RSA'].flatMap((exchange) =>
    [
      ...['AES_128_GCM_SHA256', 'AES_256_GCM_SHA384', 'AES_128_CBC_SHA', 'AES_256_CBC_SHA'],
      ...['AES_128_CBC_SHA256', 'RC4_128_SHA'],
      ...(exchange === 'RSA' ? [] : ['CHACHA20_POLY1305', 'CHACHA20_POLY1305_SHA256']),
      ...(exchange === 'ECDHE_ECDSA' ? [] : ['3DES_EDE_CBC_SHA']),
    ].map((cipher) => `TLS_${exchange}_WITH_${cipher}`),
  ),
];

export function typeFacts(apiVersion: string, kind: string): FactTable {
  return { apiVersion: { choices: [apiVersion] }, kind: { choices: [kind] } };
}

/** What the kubelet and kube-proxy have alike. */
export const componentFacts: FactTable = {
  featureGates: { help: 'Features to switch on or off, by name.', gates: 'gates' },
  'logging.format': { help: 'How log lines are written.', choices: ['text', 'json'], default: 'text' },
  'logging.verbosity': { help: 'Higher numbers log more.', ...fromZero, default: 0 },
  'logging.vmodule.*.filePattern': { grammar: grammarOf(/^[^=,]+$/, 'a pattern with no = and no comma') },
  'logging.vmodule.*.verbosity': fromZero,
};
