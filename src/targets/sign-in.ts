import { text } from '../spec/key';

/** The roles for people that every cluster has, from the narrowest to the widest. */
export const usualRoles = ['view', 'edit', 'admin', 'cluster-admin'];

/** What any API server is told of an OpenID Connect provider. */
export const signInRows = {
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
};
