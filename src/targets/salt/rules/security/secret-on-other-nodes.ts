import { classesIn } from '../../../../edit/class-list';
import type { Draft } from '../../../../edit/draft';
import { Refusal } from '../../../../edit/outcome';
import { placeIn, sourceOf } from '../../../../edit/sources';
import type { CheckedNode } from '../../../../findings/checked-node';
import type { Rule } from '../../../../findings/rule';
import { isSecretsFile } from '../../../../project/class-names';
import { entriesOf } from '../../../../yaml/plain';
import { sameValue } from '../../../../yaml/python';
import { dig } from '../../../../yaml/value';
import { removeSecret, secretsFileOf, setIncluders } from '../../secrets/secrets-class';
import { type StraySecret, straySecrets, unreadTokens } from '../stray-secrets';

/** A file of strays alone stays as it is and changes its includers: it may be encrypted or ignored by its path. */
function rehomeWholeFiles(draft: Draft, strays: readonly StraySecret[]): void {
  for (const file of new Set(strays.flatMap(({ files }) => files).filter(isSecretsFile))) {
    const { parameters } = sourceOf(draft.project, file);
    const held = entriesOf(dig(parameters, '_param')).map(([key]) => strays.find(({ name }) => name === key));
    const holdsMore = entriesOf(parameters).length > 1 || classesIn(draft.text(file)).length > 0;
    if (held[0] && held.every(Boolean) && !holdsMore) setIncluders(draft, file, held[0].users);
  }
}

/** Moves each secret to a class that only its users include. They keep their values. */
function confineSecrets(draft: Draft, strays: readonly StraySecret[], samples: readonly CheckedNode[]): void {
  const before = draft.project;
  const computes = before.roleFile('compute');
  if (computes && samples.some((node) => node.isOn(unreadTokens.split(':')))) {
    draft.edit(computes, {
      set: ['parameters', 'kubernetes', 'pool', '~token'],
      value: new Map(),
      comment: 'The shared layers put tokens here, which the formula never reads.',
    });
    draft.note('The key ~token needs a reclass later than 1.4.1 on the Salt master.');
  }

  rehomeWholeFiles(draft, strays);
  for (const { name, files, users } of strays) {
    const home = secretsFileOf(draft, users);
    const value = dig(sourceOf(before, files.at(-1) ?? '').parameters, '_param', name) ?? null;
    if (files.at(-1) !== home) draft.edit(home, { set: ['parameters', '_param', name], value });
    for (const file of files) if (file !== home) removeSecret(draft, file, name);
    if (!before.model.files.has(home))
      draft.note(`${home} is new. Keep it private.`, { file: home, line: 1 });
  }

  for (const { name: node, hostname } of samples) {
    const [old, now] = [before, draft.project].map((project) =>
      dig(project.resolve(node).parameters, '_param'),
    );
    const changed = strays.find(
      ({ name }) =>
        dig(now, name) !== undefined && !sameValue(dig(now, name) ?? null, dig(old, name) ?? null),
    );
    if (changed)
      throw new Refusal(
        `Moving ${changed.name} would change it on ${hostname}. Define it in one class first.`,
      );
  }
  draft.note('On a running cluster the other nodes have already seen these secrets. Regenerate them.');
}

export default {
  id: 'secret-on-other-nodes',
  severity: 'warning',
  explanation:
    'A minion reads its whole pillar, so whoever takes over a node learns every secret in the classes that it includes. A secret belongs in a class that only its users include.',
  example: '# in kubernetes/init.yml\nparameters:\n  _param:\n    kubernetes_admin_password: Xk29fTq81mZp',

  *checkCluster({ project, samples }) {
    if (samples.some(({ kind }) => kind.isIncomplete)) return;
    const strays = straySecrets(project, samples);
    const first = strays.find(({ name }) => name === 'kubernetes_admin_password') ?? strays[0];
    if (!first) return;
    const holders = samples.filter((node) => strays.some((each) => each.holders.includes(node)));
    const others = strays.length - 1;
    // Secrets refer to each other, so they can only move together.
    yield {
      message: `${first.name} is in the pillar of nodes that do not use it${others > 0 ? `, and so ${others > 1 ? `are ${others} more secrets` : 'is one more secret'}` : ''}.`,
      place: placeIn(project, first.files.at(-1) ?? '', ['parameters', '_param', first.name]),
      nodes: holders.flatMap(({ kind }) => kind.nodes),
      fix: () => ({
        label: 'Give each secret only to the nodes that use it',
        apply: (draft) => confineSecrets(draft, strays, samples),
      }),
    };
  },
} satisfies Rule;
