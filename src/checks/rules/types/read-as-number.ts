import type { Rule } from '../../../findings/rule';
import { keySetBy, scalarsWhere } from '../../../findings/source-scalars';
import { shown } from '../../../findings/wording';
import { keyAt } from '../../../spec/describe-key';
import { isNumber } from '../../../spec/numbers';
import { isSecretKey, secretMask } from '../../../yaml/secret-keys';

const versionName = /version|release|revision|branch|(?<![a-z])tag/;

function misreading(written: string, name: string): string | undefined {
  if (written.includes(':')) return 'in base 60';
  if (/^0\d/.test(written) && !written.includes('.')) return 'as octal';
  const isQuantity = /ratio|threshold|percent|factor|weight|interval|timeout/.test(name);
  const isVersion = versionName.test(name) || !(isQuantity || written.startsWith('0.'));
  return /^\d+\.\d+0$/.test(written) && isVersion ? 'as a fraction' : undefined;
}

export default {
  id: 'read-as-number',
  severity: 'warning',
  explanation:
    'Without quotes, YAML 1.1 reads a MAC address of digits in base 60, 010 as 8, and version 1.10 as 1.1. The node gets that number, not what was typed.',
  example:
    'parameters:\n  linux:\n    network:\n      interface:\n        ens4:\n          hwaddr: 52:54:00:12:34:56',

  *checkFile({ document, project, placeAt }) {
    for (const [scalar, path] of scalarsWhere(document.root, ({ value }) => isNumber(value))) {
      const written = document.text.slice(scalar.start, scalar.end);
      const name = String(path.findLast((step) => typeof step === 'string'));
      const how = misreading(written, name);
      if (!how) continue;
      const [typed, read] = isSecretKey(path) ? [secretMask, 'a number'] : [written, shown(scalar.value)];
      const pillarPath = keySetBy(path);
      const wantsNumber =
        how === 'as octal' && (pillarPath && keyAt(project.target.keys, pillarPath))?.type === 'integer';
      // A count such as 01 is the same number either way.
      if (
        how === 'as octal' &&
        Number(written) === scalar.value &&
        (wantsNumber || ['start', 'count'].includes(name))
      )
        continue;
      const value = wantsNumber ? Number(written) : written;
      yield {
        message: `YAML reads ${name}: ${typed} ${how}, so the node gets ${read} instead.`,
        path: pillarPath,
        place: placeAt(scalar.start),
        fix: ({ file }) => ({
          label: wantsNumber ? `Write ${value}` : `Put ${typed} in quotes`,
          // An octal number, a time or a fraction may be meant as one.
          isSafe: /^(\d\d:){5}\d\d$/.test(written) || (how === 'as a fraction' && versionName.test(name)),
          apply: (draft) => draft.edit(file, { set: path, value }),
        }),
      };
    }
  },
} satisfies Rule;
