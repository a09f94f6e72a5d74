import {
  asGenerated,
  fullNameOf,
  generatedFileOf,
  identityPath,
  type NodeContent,
  printNodeFile,
  readNodeFile,
} from '../../project/node-file';
import type { Project } from '../../project/project';
import type { Declaration } from '../../project/storage/declarations';
import type { ClusterNode } from '../../spec/cluster-node';
import type { YamlEdit } from '../../yaml/edit';
import { parseYaml } from '../../yaml/parse';
import { sameValue } from '../../yaml/python';
import type { Draft } from '../draft';
import { recordMove } from '../files/carry';
import { Refusal } from '../outcome';

/** The node's file, where the user's model holds it. */
function ownFile(project: Project, declared: Declaration): string | undefined {
  // The full name first, since a copy of the file has the same hostname.
  const named = project.findNode(fullNameOf(declared));
  const node = named?.source === 'file' ? named : project.findNode(declared.hostname);
  return node?.source === 'file' ? node.file : undefined;
}

export function moveFile(draft: Draft, from: string, to: string): void {
  const text = draft.text(from);
  if (from === to || text === undefined) return;
  if (draft.text(to) !== undefined) throw new Refusal(`${to} exists already.`, { file: to, line: 1 });
  draft.delete(from);
  draft.write(to, text);
  recordMove(draft, from, to);
}

/** Carries the difference between two states of a node into its file, and leaves the rest of it alone. */
export function nodeFileEdits(text: string, before: NodeContent, after: NodeContent): YamlEdit[] {
  const edits: YamlEdit[] = [];
  const kernel = after.system?.kernel;
  if (!sameValue(before.classes, after.classes)) {
    const declared = new Set([...before.classes, ...after.classes]);
    const addedByHand = readNodeFile('', text).classes.filter((name) => !declared.has(name));
    edits.push({ set: ['classes'], value: [...after.classes, ...addedByHand] });
  }
  for (const [name, value] of after.params) {
    const old = before.params.get(name);
    if (old === undefined || !sameValue(old, value)) {
      edits.push({ set: ['parameters', '_param', name], value: asGenerated(value) });
    }
  }
  for (const name of before.params.keys()) {
    if (!after.params.has(name)) edits.push({ remove: ['parameters', '_param', name] });
  }
  if (before.hostname !== after.hostname)
    edits.push({ set: identityPath('name', kernel), value: after.hostname });
  if (before.domain !== after.domain)
    edits.push({ set: identityPath('domain', kernel), value: after.domain });
  return edits;
}

/** Where a node's file belongs once it has another name. */
export function renamedFile(file: string, node: Pick<NodeContent, 'hostname' | 'domain'>): string {
  return file.replace(/[^/]*(?=\.ya?ml$)/, () => fullNameOf(node));
}

/** The file of a node with this hostname, in the folder and the domain of another. */
export function fileBeside({ file, name }: ClusterNode, hostname: string): string {
  return renamedFile(file, { hostname, domain: name.split('.').slice(1).join('.') });
}

function follow(draft: Draft, file: string, before: Declaration, after: Declaration): void {
  const text = draft.text(file);
  if (text === undefined) return;
  draft.edit(file, ...nodeFileEdits(text, before, after));
  if (fullNameOf(before) !== fullNameOf(after)) moveFile(draft, file, renamedFile(file, after));
}

/** Whether a file holds a comment or a value that its declaration does not give. */
function hasAdditions(text: string, declared: Declaration): boolean {
  const { value } = parseYaml(text);
  return /(^|\s)#/.test(text) || !sameValue(value, parseYaml(printNodeFile(declared)).value);
}

/** A repository that leaves its node files to the Salt master gets none from us. */
function keepsNodeFiles(project: Project): boolean {
  const declared = [...project.declarations.byHostname.values()];
  return declared.length > 0
    ? declared.some((node) => ownFile(project, node))
    : project.nodes.some((node) => node.source === 'file');
}

function isReadable(project: Project): boolean {
  const faults = project.master?.faults;
  const hidesNodes = faults?.some(({ kind }) => kind === 'syntax' || kind === 'missing-class');
  return faults !== undefined && !hidesNodes && project.declarations.problems.length === 0;
}

/** A declaration with a broken reference says nothing about what its node should be. */
function unresolvedIn({ master }: Project): number {
  return master?.faults.filter(({ path }) => path?.[0] === 'reclass').length ?? 0;
}

/** Does to the node files what the Salt master would do after the change. */
export function syncNodeFiles(draft: Draft): void {
  const { before, project } = draft;
  if (before.cluster !== project.cluster || before.declarations === project.declarations) return;
  if (unresolvedIn(project) > unresolvedIn(before)) return;
  const identity = ({ keys, repeat }: Declaration): string => `${keys[0]} ${repeat?.index}`;
  const old = before.declarations.byHostname;
  const now = project.declarations.byHostname;
  const gone = new Map(
    [...old.values()].filter((node) => !now.has(node.hostname)).map((node) => [identity(node), node]),
  );
  let writesFiles: boolean | undefined;

  for (const node of now.values()) {
    const earlier = old.get(node.hostname) ?? gone.get(identity(node));
    if (earlier === node) continue;
    const file = ownFile(project, node) ?? (earlier && ownFile(project, earlier));
    if (earlier) {
      if (!old.has(node.hostname)) gone.delete(identity(node));
      if (file) follow(draft, file, earlier, node);
    } else if ((file || (writesFiles ??= keepsNodeFiles(before))) && !ownFile(before, node)) {
      draft.write(file ?? generatedFileOf(node), printNodeFile(node));
    }
  }
  if (gone.size === 0 || !isReadable(project)) return;
  for (const node of gone.values()) {
    const file = ownFile(before, node);
    const text = file && draft.text(file);
    if (!file || text === undefined) continue;
    if (!hasAdditions(text, node)) draft.delete(file);
    else
      draft.note(`${node.hostname} is no longer declared. Its file is kept, since it was changed by hand.`, {
        file,
        line: 1,
      });
  }
}

/** Writes the file of each node that has none yet. */
export function writeNodeFiles(draft: Draft): void {
  const { project } = draft;
  for (const node of project.nodes) {
    if (node.source === 'derived') draft.write(node.file, printNodeFile(project.contentOf(node)));
  }
}
