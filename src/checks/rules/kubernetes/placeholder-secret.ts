import { newSecret } from '../../../edit/new-secret';
import { changeValue } from '../../../findings/edit-entry';
import type { Rule } from '../../../findings/rule';
import { keyName } from '../../../findings/wording';
import { textOf } from '../../../yaml/plain';

const placeholder =
  /^(|placeholder.*|change[-_ ]?(me|it|this).*|replace[-_ ]?me.*|pass(w(or)?d)?\d*|secret\d*|token|admin|root|guest|test|todo|tbd|fixme|dummy|example|default|workshop|r00tme|qwerty|12345\d*|(.)\5+|<.*>|\{\{.*\}\})$/i;

export default {
  id: 'placeholder-secret',
  severity: 'warning',
  explanation:
    'A password or token that is empty, common or left from a template is known to anyone. A new one must also reach whatever already uses the old one.',
  example: 'parameters:\n  _param:\n    kubernetes_admin_password: changeme',
  ownFilesOnly: true,

  checkKey({ key, path, value }) {
    const text = key?.secret && typeof value !== 'boolean' ? textOf(value ?? '') : undefined;
    if (text === undefined || !placeholder.test(text) || (text === '' && path[0] === '_param'))
      return undefined;
    const name = path[0] === '_param' ? String(path[1]) : keyName(path);
    return {
      message: `${name} is ${text === '' ? 'empty' : 'commonly used or left from a template'}, so anyone can guess it.`,
      path,
      // A hash must match a password that is kept elsewhere.
      fix: name.endsWith('_hash')
        ? undefined
        : (site, project) => changeValue(value, newSecret(), 'Generate a new secret')(site, project),
    };
  },
} satisfies Rule;
