import type { Draft } from '../../../edit/draft';
import { Refusal } from '../../../edit/outcome';
import { sourceOf } from '../../../edit/sources';
import type { CheckedNode } from '../../../findings/checked-node';
import { isSecretsFile } from '../../../project/class-names';
import { entriesOf } from '../../../yaml/plain';
import { sameValue } from '../../../yaml/python';
import { dig } from '../../../yaml/value';
import { classesIn } from '../engine/engine-classes';
import { removeSecret, secretsFileOf, setIncluders } from '../secrets/secrets-class';
import { type StraySecret, unreadTokens } from './stray-secrets';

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
export function confineSecrets(
  draft: Draft,
  strays: readonly StraySecret[],
  samples: readonly CheckedNode[],
): void {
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
