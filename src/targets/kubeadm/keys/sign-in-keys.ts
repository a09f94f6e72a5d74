import { certificates, closed, list, named, text } from '../../../spec/key';
import { signInRows, usualRoles } from '../../sign-in';

export const signInKey = closed('Sign-in to the API through an OpenID Connect provider.', {
  ...signInRows,
  prefix: text('Keeps users and groups from passing for Kubernetes’ own.', {
    label: 'Prefix',
    format: 'namePrefix',
    default: 'oidc:',
  }),
  ca: certificates('The provider’s authority, as PEM, unless the nodes trust it already.'),
  groups: named(
    'What each group may do, by its name at the provider.',
    closed('A group’s roles.', {
      clusterRoles: list('ClusterRoles that it has everywhere.', text('A ClusterRole.'), {
        label: 'In the whole cluster',
        noun: 'role',
        format: 'role',
        suggestions: usualRoles,
      }),
      namespaces: named(
        'A namespace, which is created, and the role there, such as edit.',
        text('A ClusterRole.', { format: 'role' }),
        { label: 'In namespaces' },
      ),
    }),
  ),
});
