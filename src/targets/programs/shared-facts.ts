import { grammarOf } from '../../grammar/grammar';
import type { Facts, FactTable } from './schema';

export const mostInt32 = 2 ** 31 - 1;
export const fromZero: Facts = { range: [0, mostInt32] };
export const markBit: Facts = { range: [0, 31] };
export const oomScore: Facts = { range: [-1000, 1000], default: -999 };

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
