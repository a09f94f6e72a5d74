import type { Draft } from '../../../../edit/draft';
import { moveFile, nodeFileEdits } from '../../../../edit/nodes/sync-node-files';
import type { CheckedNode } from '../../../../findings/checked-node';
import { faultsOf } from '../../../../findings/faults';
import type { Finding } from '../../../../findings/finding';
import type { Rule } from '../../../../findings/rule';
import { declarationOf, siteOf } from '../../../../findings/trace';
import { listed, shown } from '../../../../findings/wording';
import { asGenerated, generatedFileOf, type NodeContent, printNodeFile } from '../../../../project/node-file';
import type { Project } from '../../../../project/project';
import type { Declaration } from '../../../../project/storage/declarations';
import { groupBy } from '../../../../spec/group-by';
import { isUnresolved } from '../../../../spec/sourced';
import { sameValue } from '../../../../yaml/python';
import type { Path, Value } from '../../../../yaml/value';
import { isSecretValue } from '../../../../yaml/written-secrets';

interface Difference {
  readonly what: string;
  readonly sourcePath: Path;
  readonly written: string;
  readonly declared: string;
  /** The file has more than is declared, and only the user knows whether that belongs in the declaration. */
  readonly isAdded?: boolean;
}

function isStale(written: Value | undefined, declared: Value): boolean {
  // The Salt master prints an empty value as None.
  if (written === declared || isUnresolved(declared) || (written === 'None' && declared === null))
    return false;
  return !sameValue(written ?? null, asGenerated(declared));
}

function* differences(file: NodeContent, declared: NodeContent): Generator<Difference, undefined> {
  const ofParam = (name: string): Difference => {
    const [written, wanted] = [file.params.get(name), declared.params.get(name)];
    return {
      what: name,
      sourcePath: ['parameters', '_param', name],
      written: written === undefined ? 'unset' : shown(written),
      declared: wanted === undefined ? 'unset' : shown(wanted),
      isAdded: wanted === undefined,
    };
  };
  for (const [name, value] of declared.params) if (isStale(file.params.get(name), value)) yield ofParam(name);
  for (const part of ['hostname', 'domain'] as const) {
    if (file[part] === declared[part] || isUnresolved(declared[part])) continue;
    const sourcePath = ['parameters', 'linux', 'system', part === 'hostname' ? 'name' : part];
    yield { what: `the ${part}`, sourcePath, written: shown(file[part]), declared: shown(declared[part]) };
  }
  const [has, wants] = [file.classes, declared.classes];
  if (has.join() !== wants.join() && !wants.some(isUnresolved)) {
    const isAdded = has.filter((name) => wants.includes(name)).join() === wants.join();
    yield {
      what: 'the class list',
      sourcePath: ['classes'],
      written: listed(has),
      declared: listed(wants),
      isAdded,
    };
  }
  for (const name of file.params.keys()) if (!declared.params.has(name)) yield ofParam(name);
}

/** Writes what is declared, and keeps what was added by hand. */
function update(draft: Draft, { listing }: CheckedNode, declared: Declaration): void {
  const { file } = listing;
  const written = draft.before.contentOf(listing);
  const resolved = <T extends Value>(value: T, otherwise: T): T => (isUnresolved(value) ? otherwise : value);
  const changed = [...declared.params].filter(([name, value]) => isStale(written.params.get(name), value));
  const after = {
    ...declared,
    hostname: resolved(declared.hostname, written.hostname),
    domain: resolved(declared.domain, written.domain),
    classes: declared.classes.some(isUnresolved) ? written.classes : declared.classes,
    params: new Map(changed),
  };
  // A class that is neither declared nor to be found is a leftover.
  const isAdded = (name: string): boolean =>
    !after.classes.includes(name) && !!draft.before.inventory.classFile(name);
  const before = { ...written, params: new Map(), classes: written.classes.filter((name) => !isAdded(name)) };
  draft.edit(file, ...nodeFileEdits(draft.text(file) ?? '', before, after));
  const target = generatedFileOf(after);
  if (written.domain !== after.domain && draft.text(target) === undefined) moveFile(draft, file, target);
}

/** The project as it will be once the Salt master has written its stale node files again, if it has any. */
export function regenerated(project: Project, findings: readonly Finding[]): Project | undefined {
  const stale = findings.flatMap(({ rule, nodes }) => (rule === 'stale-node-file' ? nodes : []));
  if (stale.length === 0) return undefined;
  const files = new Map(project.model.files);
  for (const listing of stale.flatMap((name) => project.findNode(name) ?? [])) {
    const declaration = declarationOf(project, listing);
    if (!declaration) continue;
    files.delete(listing.file);
    files.set(generatedFileOf(declaration), printNodeFile(declaration));
  }
  return project.reopen({ ...project.model, files });
}

export default {
  id: 'stale-node-file',
  severity: 'warning',
  explanation:
    'The Salt master writes nodes/_generated from reclass:storage:node, and overwrites any difference the next time that it runs. Change the declaration; the fix writes its values into the files, and keeps what was added there by hand.',
  example:
    '# in nodes/_generated/cmp01.demo.local.yml\nparameters:\n  _param:\n    linux_system_codename: bionic',
  needsRealLayers: true,
  isFixedFirst: true,

  *checkCluster({ project, nodes }) {
    if (project.master?.faults.length !== 0) return;
    const found = nodes.flatMap((node) => {
      const { source, file } = node.listing;
      const declaration = declarationOf(project, node.listing);
      if (!declaration || source !== 'file' || !file.startsWith('nodes/_generated/')) return [];
      if (faultsOf(node, 'syntax').some((fault) => fault.file === file)) return [];
      const first = differences(project.contentOf(node.listing), declaration).next().value;
      return first ? { ...first, node, declaration } : [];
    });
    const byCause = groupBy(found, (each) => `${each.what} ${each.declaration.repeat?.key ?? each.declared}`);
    for (const stale of byCause.values()) {
      const [{ what, written, declared, sourcePath, isAdded, node, declaration }] = stale;
      const isSecret = [project.contentOf(node.listing), declaration].some(({ params }) =>
        isSecretValue([what], params.get(what) ?? null),
      );
      const fact = isSecret
        ? `${what} differs from its declaration`
        : `${what} is ${written} here but ${declared} in the declaration`;
      yield {
        message: `In this generated file ${fact}, so the Salt master will overwrite it.${isAdded ? ' Declare what was added, or remove it.' : ''}`,
        place: siteOf(project, node.listing.file, sourcePath),
        nodes: stale.map((each) => each.node),
        fix: () =>
          isAdded
            ? undefined
            : {
                label: `Write the declared values into ${stale.length > 1 ? `${stale.length} node files` : 'the node file'}`,
                apply: (draft) => stale.forEach((each) => update(draft, each.node, each.declaration)),
              },
      };
    }
  },
} satisfies Rule;
