import type { Rule } from '../../../findings/rule';
import { findStrays } from '../../../yaml/strays';

const mostInFile = 20;

export default {
  id: 'stray-character',
  severity: 'warning',
  explanation:
    'Text that is pasted from a web page or a chat may hold no-break spaces or invisible characters. YAML reads them as letters, so a key or a name is not the one that it seems to be. The same goes for a conflict marker from git inside brackets or quotes.',
  example: 'parameters:\n  _param:\n    \u00a0\u00a0motto: onwards',

  checkFile: ({ document, placeAt }) =>
    findStrays(document.text, document.root)
      .slice(0, mostInFile)
      .map(({ code, message, start }) => ({
        message,
        place: placeAt(start),
        severity: code === 'conflict-marker' ? 'error' : 'warning',
      })),
} satisfies Rule;
