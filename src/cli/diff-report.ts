import { listed } from '../findings/wording';
import { codeBlock, codeSpan } from '../language/markdown';
import type { Effect } from '../targets/effects';
import type { Changes, ClusterDiff, ModelDiff, NodeGroup, ShownChange } from '../views/diff/model-diff';
import { plainCount, visible } from './words';

/** How the parts of a report are written. Each gets users' text, and must keep it as text. */
interface Style {
  sentence(text: string): string;
  heading(text: string, depth: number): string;
  effects(effects: readonly Effect[]): string;
  changes(changes: readonly ShownChange[]): string;
  commands(lines: readonly string[]): string;
}

const mostNames = 12;
const verbs = { added: 'Added', removed: 'Removed', changed: 'Changed' };

function summaryOf({ clusters, affectedNodes, allNodes }: ModelDiff): string {
  if (clusters.length === 0) return 'No node changes.';
  if (affectedNodes === 0) return 'The cluster changes, and none of its nodes’ own files.';
  return `${affectedNodes} of ${plainCount(allNodes, 'node')} ${affectedNodes === 1 ? 'is' : 'are'} affected.`;
}

function changesIn({ effects, changes }: Changes, style: Style): string[] {
  return [
    ...(effects.length > 0 ? [style.effects(effects)] : []),
    ...(changes.length > 0 ? [style.changes(changes)] : []),
  ];
}

function groupIn(group: NodeGroup, style: Style, depth: number): string[] {
  const { status, nodes, effects } = group;
  const changes = status === 'removed' ? [] : group.changes;
  const isSample = nodes.length > 1 && changes.length > 0;
  return [
    style.heading(
      `${verbs[status]}: ${nodes.length > 3 ? plainCount(nodes.length, 'node') : listed(nodes)}`,
      depth,
    ),
    ...(nodes.length > 3 ? [style.sentence(`${listed(nodes, 'and', mostNames)}.`)] : []),
    ...changesIn({ effects, changes: [] }, style),
    ...(isSample
      ? [style.sentence(`As on ${nodes[0]}; the others differ at most in their own names and addresses:`)]
      : []),
    ...changesIn({ effects: [], changes }, style),
  ];
}

function clusterIn(cluster: ClusterDiff, style: Style, isNamed: boolean): string[] {
  const depth = isNamed ? 2 : 1;
  const own = changesIn(cluster, style);
  return [
    ...(isNamed ? [style.heading(`Cluster ${cluster.name}`, 1)] : []),
    ...(own.length > 0 ? [style.heading('The whole cluster', depth), ...own] : []),
    ...cluster.groups.flatMap((group) => groupIn(group, style, depth)),
    ...(cluster.commands.length > 0
      ? [style.heading('To apply it', depth), style.commands(cluster.commands)]
      : []),
  ];
}

function partsOf(diff: ModelDiff, style: Style): string[] {
  const refusals = diff.clusters
    .flatMap((cluster) => [cluster, ...cluster.groups])
    .some(({ effects }) => effects.some(({ level }) => level === 'refused'));
  const summary = [
    summaryOf(diff),
    ...(refusals ? ['The change cannot be applied as it is.'] : []),
    ...(diff.isApproximate
      ? ['This is approximate: bundled classes stand in for layers that the model lacks.']
      : []),
  ];
  return [
    style.sentence(summary.join(' ')),
    ...diff.clusters.flatMap((cluster) => clusterIn(cluster, style, diff.hasManyClusters)),
  ];
}

const titleOf = ({ kind, subject, status }: ShownChange): string =>
  kind === 'file' && status !== 'changed' ? `${subject} (${status})` : subject;

const labels = { refused: 'Cannot be applied', caution: 'Take care' };

const text: Style = {
  sentence: visible,
  heading: (title, depth) => `${'='.repeat(depth + 1)} ${visible(title)}`,
  effects: (effects) =>
    effects.map(({ text, level }) => `  * ${level ? `${labels[level]}: ` : ''}${visible(text)}`).join('\n'),
  // The bar keeps a line of the user's from passing for a command to a CI runner.
  changes: (changes) =>
    changes
      .map((change) =>
        [`  ${change.kind} ${titleOf(change)}`, ...change.lines.map((line) => `  | ${line}`)]
          .map(visible)
          .join('\n'),
      )
      .join('\n\n'),
  commands: (lines) => lines.map((line) => `  ${visible(line)}`).join('\n'),
};

export function diffText(diff: ModelDiff): string {
  return `${partsOf(diff, text).join('\n\n')}\n`;
}

/** Whatever is not a plain word is set as code, where it can be no markup, link, mention or emoji. */
function prose(sentence: string): string {
  return visible(sentence).replace(/\S+/g, (word) => {
    const [, before = '', core = '', after = ''] = /^(\(?)(.*?)([.,:;)]*)$/.exec(word) ?? [];
    return /^(\d+|→|\p{L}[\p{L}\d’]*(-\p{L}+)*|)$/u.test(core) ? word : before + codeSpan(core) + after;
  });
}

function block(language: string, lines: readonly string[]): string {
  return codeBlock(language, lines.map(visible).join('\n'));
}

const mostLinesOfChange = 200;
const mostLinesOpen = 40;
/** GitHub refuses a comment of more than 65,536 characters. */
const mostCharacters = 60_000;

const markdown: Style = {
  sentence: prose,
  heading: (title, depth) => `${'#'.repeat(depth + 2)} ${prose(title)}`,
  effects: (effects) =>
    effects.map(({ text, level }) => `- ${level ? `**${labels[level]}:** ` : ''}${prose(text)}`).join('\n'),
  changes(changes) {
    const counts = (['file', 'setting'] as const).flatMap((kind) => {
      const count = changes.filter((change) => change.kind === kind).length;
      return count > 0 ? plainCount(count, kind) : [];
    });
    const isOpen = changes.flatMap(({ lines }) => lines).length <= mostLinesOpen;
    const shown = changes.flatMap((change) => {
      const more = change.lines.length - mostLinesOfChange;
      const lines = [
        ...change.lines.slice(0, mostLinesOfChange),
        ...(more > 0 ? [`… ${plainCount(more, 'more line')}`] : []),
      ];
      return [codeSpan(visible(titleOf(change))), block('diff', lines)];
    });
    return [
      `<details${isOpen ? ' open' : ''}><summary>${counts.join(', ')}</summary>`,
      ...shown,
      '</details>',
    ].join('\n\n');
  },
  commands: (lines) => block('sh', lines),
};

/** Short enough for one comment on a pull request. The longest parts are left out first. */
export function diffMarkdown(diff: ModelDiff): string {
  const parts = ['## What this change does', ...partsOf(diff, markdown)];
  const cut = '*Left out for length. `cluster-model diff` prints it all.*';
  let excess = parts.join('\n\n').length - mostCharacters;
  const longestFirst = [...parts.entries()].sort(([, a], [, b]) => b.length - a.length);
  for (const [index, part] of longestFirst) {
    if (excess <= 0 || part.length < cut.length * 4) break;
    excess -= part.length - cut.length;
    parts[index] = cut;
  }
  if (excess > 0) {
    while (excess > 0) excess -= (parts.pop()?.length ?? 0) + 2;
    parts.push(cut);
  }
  return `${parts.join('\n\n')}\n`;
}
