import { changeValue } from '../../../../findings/edit-entry';
import type { Rule } from '../../../../findings/rule';
import { entriesOf } from '../../../../yaml/plain';
import { pythonStr } from '../../../../yaml/python';
import { tryPlainScalar } from '../../../../yaml/scalar-tags';
import { dig } from '../../../../yaml/value';

const packages = ['linux', 'system', 'package'];

export default {
  id: 'package-version-misread',
  severity: 'error',
  explanation:
    'For a package with hold, repo or verify, the formula pastes the version into its state without quotes, so Salt reads even a quoted 1.10 as 1.1. Quotes inside the text reach the state.',
  example:
    "parameters:\n  linux:\n    system:\n      package:\n        jq:\n          version: '1.10'\n          hold: true",

  *checkSettings(node) {
    for (const [name, entry] of entriesOf(node.value(packages))) {
      const version = dig(entry, 'version');
      const isPasted = ['hold', 'repo', 'verify'].some((key) => dig(entry, key) !== undefined);
      if (!isPasted || typeof version !== 'string' || !/^\d[\d._:]*$/.test(version)) continue;
      const read = pythonStr(tryPlainScalar(version) ?? version);
      if (read === version) continue;
      yield {
        message: `The formula writes version ${version} of ${name} without quotes, so Salt asks for ${read}.`,
        path: [...packages, name, 'version'],
        fix: changeValue(version, `'${version}'`, 'Put quotes inside the text'),
      };
    }
  },
} satisfies Rule;
