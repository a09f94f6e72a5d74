import { type Key, text } from '../../../spec/key';

/** An account whose password stays out of the model. */
export function loginKeys(account: string): Record<'username' | 'passwordVariable', Key> {
  return {
    username: text(`${account} It needs a password variable too.`, {
      label: 'Account',
      format: 'account',
      placeholder: 'anonymous',
    }),
    passwordVariable: text('The Ansible variable that holds the password at run time.', {
      label: 'Password variable',
      format: 'variable',
      placeholder: 'none',
    }),
  };
}
