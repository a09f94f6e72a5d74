import type { Declaration, NodeContent } from '../../../cluster/open/declarations';
import { asGenerated, generatedFileOf, printNodeFile } from '../../../cluster/open/node-file';
import { describeParameter } from '../../../cluster/schema/parameter-keys';
import { sameValue } from '../../../yaml/python';
import type { Path } from '../../../yaml/value';
import { isUnresolved, type CheckedNode } from '../../checked-node';
import { declarationOf } from '../../facts/declaration-of';
import { faultsOf } from '../../facts/faults';
import type { Rule } from '../../rule';
import { siteOf } from '../../trace';
import { listed, shown } from '../../wording';

interface Difference {
  readonly what: string;
  readonly sourcePath: Path;
  readonly written: string;
  readonly declared: string;
}

function firstDifference(file: NodeContent, declared: NodeContent): Difference | undefined {
  for (const [name, value] of declared.params) {
    const written = file.params.get(name);
    if (written === value || isUnresolved(value) || sameValue(written ?? null, asGenerated(value))) continue;
    // The Salt master prints an empty value as None.
    if (written === 'None' && value === null) continue;
    return {
      what: name,
      sourcePath: ['parameters', '_param', name],
      written: written === undefined ? 'unset' : shown(written),
      declared: shown(value),
    };
  }
  for (const [name, value] of file.params) {
    if (!declared.params.has(name))
      return {
        what: name,
        sourcePath: ['parameters', '_param', name],
        written: shown(value),
        declared: 'unset',
      };
  }
  for (const [part, key] of [
    ['hostname', 'name'],
    ['domain', 'domain'],
  ] as const) {
    if (file[part] === declared[part] || isUnresolved(declared[part])) continue;
    const sourcePath = ['parameters', 'linux', 'system', key];
    return { what: `the ${part}`, sourcePath, written: shown(file[part]), declared: shown(declared[part]) };
  }
  if (file.classes.join() === declared.classes.join() || declared.classes.some(isUnresolved))
    return undefined;
  return {
    what: 'the class list',
    sourcePath: ['classes'],
    written: listed(file.classes),
    declared: listed(declared.classes),
  };
}

export default {
  id: 'stale-node-file',
  severity: 'warning',
  explanation:
    'The Salt master writes nodes/_generated from reclass:storage:node, and overwrites any difference the next time that it runs. Change the declaration; the fix writes the files again from it.',
  example:
    '# in nodes/_generated/cmp01.demo.local.yml\nparameters:\n  _param:\n    linux_system_codename: bionic',
  needsRealLayers: true,

  *checkCluster({ project, nodes }) {
    if (project.master?.faults.length !== 0) return;
    const groups = new Map<string, { difference: Difference; stale: [CheckedNode, Declaration][] }>();
    for (const node of nodes) {
      const { source, file } = node.listing;
      const declared = declarationOf(project, node.listing);
      if (!declared || source !== 'file' || !file.startsWith('nodes/_generated/')) continue;
      const difference = faultsOf(node, 'syntax').some((fault) => fault.file === file)
        ? undefined
        : firstDifference(project.contentOf(node.listing), declared);
      if (!difference) continue;
      const cause = `${difference.what} ${declared.repeat?.key ?? difference.declared}`;
      const group = groups.get(cause) ?? { difference, stale: [] };
      groups.set(cause, group);
      group.stale.push([node, declared]);
    }
    for (const { difference, stale } of groups.values()) {
      const { what, written, declared, sourcePath } = difference;
      const file = stale[0]?.[0].listing.file ?? '';
      const isSecret = describeParameter(what)?.secret;
      const fact = isSecret
        ? `${what} differs from its declaration`
        : `${what} is ${written} here but ${declared} in the declaration`;
      yield {
        message: `In this generated file ${fact}, so the Salt master will overwrite it.`,
        place: siteOf(project, file, sourcePath),
        nodes: stale.map(([node]) => node),
        fix: () => ({
          label: stale.length > 1 ? `Write ${stale.length} node files again` : 'Write the node file again',
          apply(draft) {
            for (const [node, declaration] of stale) {
              draft.delete(node.listing.file);
              draft.write(generatedFileOf(declaration), printNodeFile(declaration));
            }
          },
        }),
      };
    }
  },
} satisfies Rule;
