import { closed, list, named, text } from '../../../spec/key';
import { signInRows, usualRoles } from '../../sign-in';

export const signInKey = closed('Sign-in to the API through an OpenID Connect provider.', {
  ...signInRows,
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
