import { editFix } from '../../../findings/edit-entry';
import type { Rule } from '../../../findings/rule';
import { keySetBy, visitSource } from '../../../findings/source-scalars';
import { pythonStr } from '../../../yaml/python';
import type { SourceNode } from '../../../yaml/source';
import type { Path } from '../../../yaml/value';

// {_param:x}, $ {_param:x}, $(_param:x), $_param:x, {$_param:x}, or the whole value _param:x.
const brokenReference =
  /(?<![$\\{])(?:\$ +|[#@%&])?\{\$?((?:_param|linux|kubernetes):[\w:.-]+)\}|\$\((_param:[\w:.-]+)\)|(?<!\{)\$(_param:[\w-]+)\}?|^(_param:[\w-]+)\}?$/;

export default {
  id: 'reference-without-dollar',
  severity: 'warning',
  explanation:
    'Only ${…} is a reference. Anything that merely resembles one reaches the node as it is written.',
  example: "parameters:\n  _param:\n    motto: '{_param:cluster_name}'",

  *checkFile({ document: { text, root }, placeAt }) {
    const suspects: [SourceNode, Path][] = [];
    visitSource(root, (node, path) => {
      // Without quotes, YAML reads {_param:x} as a mapping.
      const isSuspect =
        node.kind === 'scalar'
          ? typeof node.value === 'string' && brokenReference.test(node.value)
          : node.kind === 'mapping' && node.flow;
      if (isSuspect) suspects.push([node, [...path]]);
    });
    for (const [node, path] of suspects) {
      const source = text.slice(node.start, node.end);
      const match = brokenReference.exec(node.kind === 'scalar' ? pythonStr(node.value) : source);
      if (!match || (node.kind === 'mapping' && match[0] !== source)) continue;
      const [written] = match;
      const meant = `\${${match.slice(1).find(Boolean)}}`;
      const value = (node.kind === 'scalar' ? pythonStr(node.value) : source).replace(written, () => meant);
      yield {
        message: `${written} is not a reference, so it reaches the node as it is written; did you mean ${meant}?`,
        path: keySetBy(path),
        place: placeAt(node.start + Math.max(source.indexOf(written), 0)),
        fix: ({ file }) => editFix(`Change it to ${meant}`, file, { set: path, value }),
      };
    }
  },
} satisfies Rule;
