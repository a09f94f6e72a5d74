import { closed, list, named, text } from '../../../spec/key';
import { usualRoles } from '../../sign-in';

export const signInKey = closed('Sign-in to the API through an OpenID Connect provider.', {
  issuer: text('The provider’s URL, exactly as its tokens give it. Empty turns sign-in off.', {
    label: 'Issuer',
    format: 'issuer',
    placeholder: 'none',
  }),
  clientId: text('The client at the provider that tokens must be made for. Its secret is not needed.', {
    label: 'Client ID',
    format: 'claim',
    default: 'kubernetes',
  }),
  usernameClaim: text('The claim that names the user. Choose one that users cannot change.', {
    label: 'User claim',
    format: 'claim',
    default: 'sub',
    suggestions: ['sub', 'email'],
  }),
  groupsClaim: text('The claim that lists the user’s groups.', {
    label: 'Groups claim',
    format: 'claim',
    default: 'groups',
    suggestions: ['groups', 'roles'],
  }),
  prefix: text('Goes before each user and group, so that none can pass for one of Kubernetes’ own.', {
    label: 'Prefix',
    format: 'namePrefix',
    default: 'oidc:',
  }),
  ca: text('The authority that signed the provider’s certificate, as PEM, unless the nodes trust it.', {
    label: 'CA certificate',
    format: 'certificates',
    placeholder: '-----BEGIN CERTIFICATE-----',
  }),
  groups: named(
    'What each group may do, by its name at the provider.',
    closed('A group’s roles.', {
      clusterRoles: list('ClusterRoles that it has everywhere.', text('A ClusterRole.'), {
        label: 'In the whole cluster',
        noun: 'role',
        format: 'role',
        suggestions: usualRoles,
      }),
      namespaces: {
        ...named(
          'The ClusterRole that it has in each, such as edit. The playbook creates the namespace.',
          text('A ClusterRole.', { format: 'role' }),
        ),
        label: 'In namespaces',
      },
    }),
  ),
});
