import type { Rule } from '../../../../findings/rule';
import { entryPaths } from '../../../../spec/sourced';
import { hostOfUrl } from '../../../linux/direct-hosts';
import { roleBindings } from '../../charts/role-bindings';
import { Reading } from '../../render/reading';
import { isIssuerProxied, issuerOf } from '../../render/sign-in';

export default {
  id: 'broken-sign-in',
  severity: 'error',
  explanation:
    'Beside kubeadm:signIn the API server takes no oidc- flag and no other authentication-config. It must reach the issuer, and cannot be given a proxy’s password, which kubeadm would store in a ConfigMap.',
  example:
    'parameters:\n  kubeadm:\n    signIn:\n      issuer: https://id.example.org\n    cluster:\n      apiServer:\n        extraArgs:\n          oidc-client-id: kubernetes',

  *checkSettings(node) {
    const reading = new Reading(node.pillar);
    const issuer = issuerOf(reading);
    if (!issuer || node.spec.role !== 'control') return;
    for (const path of entryPaths(node.pillar, ['kubeadm', 'cluster', 'apiServer', 'extraArgs'])) {
      const flag = String(path.at(-1));
      if (node.value(path) === null || !/^(oidc-|authentication-config$)/.test(flag)) continue;
      const outcome = flag.startsWith('oidc-') ? 'the API server does not start' : 'that sign-in is not used';
      yield { message: `--${flag} is set beside kubeadm:signIn, so ${outcome}.`, path, isAboutKey: true };
    }
    const grants = new Reading(node.pillar);
    roleBindings(grants);
    for (const { message, path } of grants.errors)
      if (message.includes('has a name')) yield { message, path, isAboutKey: true };
    if (isIssuerProxied(reading) && node.isOn(['kubeadm', 'firewall', 'proxy', 'username']))
      yield {
        message: `The API server would reach ${hostOfUrl(issuer.text())} through the proxy, and has no password for it. List that name under kubeadm:firewall:proxy:direct.`,
        path: issuer.path,
      };
  },
} satisfies Rule;
