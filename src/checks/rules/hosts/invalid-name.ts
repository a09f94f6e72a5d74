import { changeValue } from '../../../findings/edit-entry';
import type { Rule } from '../../../findings/rule';
import { keyName, shown } from '../../../findings/wording';
import { isUnresolved } from '../../../spec/sourced';
import { textOf } from '../../../yaml/plain';

const label = /[a-z\d](?:[a-z\d-]{0,61}[a-z\d])?/.source;
const labels = new RegExp(`^${label}(?:\\.${label})*\\.?$`, 'i');
const isName = (text: string): boolean => text.length <= 253 && labels.test(text);

export default {
  id: 'invalid-name',
  severity: 'error',
  explanation:
    'A hostname or domain holds letters, digits and inner dashes, at most 63 between dots, and Kubernetes wants a node’s name in lower case. A device’s name has at most 15 characters, and no space or slash.',
  example: 'parameters:\n  _param:\n    cluster_domain: demo_lab.local',

  checkKey({ key, path, value, target }) {
    const text = key?.type === 'hostname' || key?.type === 'domain' ? textOf(value) : undefined;
    if (text === undefined || key?.unread || (isName(text) && !/[A-Z]/.test(text))) return undefined;
    const { takesUnderscores, nodeName } = target.checks.quirks;
    const [isTolerant, isNodeName] = [takesUnderscores, nodeName].map((keys) => keys?.test(keyName(path)));
    if (isName(isTolerant ? text.replaceAll('_', '-') : text) && !(isNodeName && /[A-Z]/.test(text)))
      return undefined;

    const meant = text
      .toLowerCase()
      .replace(/[^a-z\d.]+/g, '-')
      .replace(/(^|\.)-|-(?=\.|$)/g, '$1');
    const reason = isName(text)
      ? 'has capitals, so the node registers under another name than its certificate’s'
      : `is not a valid ${key?.type === 'domain' ? 'DNS name' : 'hostname'}, so DNS and Kubernetes refuse it`;
    return {
      message: `${shown(text)} ${reason}.`,
      path,
      part: (piece) => !isName(piece) || /[A-Z]/.test(piece),
      fix: isName(meant) ? changeValue(text, meant) : undefined,
    };
  },
  *checkSettings(node) {
    for (const each of node.spec.interfaces) {
      // The real system layer may give the entry its name.
      if (node.kind.isApproximate && each.name === each.key) continue;
      if (/^[^\s/]{1,15}$/.test(each.name) || isUnresolved(each.name) || each.type?.includes('dpdk'))
        continue;
      yield {
        message: `${shown(each.name)} is not a valid device name (at most 15 characters, no space or slash), so the kernel refuses it.`,
        path: each.namePath,
        isAboutKey: each.name === each.key,
      };
    }
  },
} satisfies Rule;
