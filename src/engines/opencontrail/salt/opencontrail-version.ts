import { changeValue, removeKey } from '../../../findings/edit-entry';
import { withType } from '../../../findings/wording';
import { Float } from '../../../yaml/value';
import type { EngineRule } from '../../salt-part';

export default {
  id: 'opencontrail-version',
  severity: 'error',
  explanation:
    'The formula compares the version with the text "3.0" on the pool and with the number 3.0 on the master, and looks for a folder named 4.0. So leave it unset for OpenContrail 3, and write 4.0 for OpenContrail 4.',
  example:
    "# with OpenContrail\nparameters:\n  kubernetes:\n    master:\n      network:\n        opencontrail:\n          version: '3.0'",

  *check(node, { role, isOldLayout }) {
    const network = ['kubernetes', role, 'network'];
    const paths = [
      [...network, 'opencontrail', 'version'],
      ...(isOldLayout ? [[...network, 'version']] : []),
    ];
    for (const path of paths) {
      const [value, text] = [node.value(path), node.text(path)];
      if (value === undefined || text === undefined) continue;
      const isNumber = typeof value !== 'string';
      const works =
        role === 'pool'
          ? text === '4.0' || value === '3.0'
          : isNumber && (Number(text) === 3 || text === '4.0');
      if (works) continue;
      const isThree = text.startsWith('3');
      const effect =
        role === 'pool'
          ? isThree
            ? 'takes it for OpenContrail 4 and installs the wrong plug-in'
            : 'is written for 4.0 alone'
          : 'finds no templates for it or fails to compare it';
      yield {
        message: `OpenContrail’s version is ${withType(value)} under ${role}, and the formula ${effect}; ${isThree ? 'leave it unset for 3' : 'write 4.0'}.`,
        path,
        isAboutKey: isThree,
        severity: role === 'pool' && !isThree ? 'warning' : 'error',
        fix: isThree ? removeKey('version') : changeValue(value, new Float(4), 'Write 4.0'),
      };
    }
  },
} satisfies EngineRule;
