import type { PillarKey } from '../../../spec/pillar-key';
import type { Preview } from '../../../spec/preview';
import { minorOf } from '../upstream/minor-of';
import { yamlFile } from './node-file';
import { nodePaths } from './paths';
import { isProxied } from './proxy';
import { type Reading, wellFormed } from './reading';

export function signInSetting(reading: Reading, name: string): PillarKey | undefined {
  return wellFormed(reading.key(`kubeadm:signIn:${name}`));
}

export const issuerOf = (reading: Reading): PillarKey | undefined => signInSetting(reading, 'issuer');

/** The API server fetches the provider's keys, and has the proxy only for that. */
export function isIssuerProxied(reading: Reading): boolean {
  const issuer = issuerOf(reading);
  return issuer !== undefined && isProxied(reading, issuer);
}

/** The API server reads this file again by itself when it changes. */
export function renderAuthentication(reading: Reading): Preview[] {
  const url = issuerOf(reading);
  if (!url) return [];
  const at = (name: string): PillarKey | undefined => signInSetting(reading, name);
  const [clientId, prefix] = [at('clientId'), at('prefix')];
  const provider = {
    issuer: { url, audiences: clientId && [clientId], certificateAuthority: at('ca') },
    claimMappings: {
      username: { claim: at('usernameClaim'), prefix },
      groups: { claim: at('groupsClaim'), prefix },
    },
  };
  return [
    yamlFile(nodePaths.authentication, reading, {
      apiVersion: `apiserver.config.k8s.io/${minorOf(reading.pillar) < 34 ? 'v1beta1' : 'v1'}`,
      kind: 'AuthenticationConfiguration',
      jwt: [provider],
    }),
  ];
}
