import type { Draft } from '../../edit/draft';
import { type Form, settledBy } from '../../edit/fields/form';
import { readField } from '../../edit/fields/read-field';
import { ScopedModel } from '../../edit/fields/scoped-model';
import { Refusal } from '../../edit/outcome';
import type { Project } from '../../project/project';
import type { Scope } from '../../spec/cluster-node';
import type { RoleKey } from '../../spec/setting';
import type { Value } from '../../yaml/value';

/** What a program would say against a node's pillar. */
export type Objections = (
  pillar: Value,
  project: Project,
) => readonly { readonly message: string; readonly severity?: string }[];

function judge(
  draft: Draft,
  scope: Scope,
  objections: Objections,
  roles: RoleKey['role'],
  who?: string,
): void {
  const objectionsIn = (project: Project): ReturnType<Objections> =>
    ScopedModel.of(project, scope)
      .representing(scope.kind === 'cluster' ? roles : 'all')
      .flatMap(({ node }) => objections(node.parameters, project));
  const now = objectionsIn(draft.project);
  const old = now.length > 0 ? objectionsIn(draft.before) : [];
  const added = now.filter(({ message }) => !old.some((each) => each.message === message));
  const error = added.find(({ severity = 'error' }) => severity === 'error');
  if (error) throw new Refusal(who ? `For ${who}: ${error.message}` : error.message);
  if (!who) for (const message of new Set(added.map((each) => each.message))) draft.note(message);
}

/**
 * A form that refuses a change which brings a new objection: in its scope, or in a narrower one that sets
 * something under one of the `watched` keys. `roles` are those that run the program.
 */
export function judgedForm(
  form: Form,
  objections: Objections,
  watched: readonly RoleKey[],
  roles: RoleKey['role'] = 'all',
): Form {
  return settledBy(form, (draft, scope) => {
    judge(draft, scope, objections, roles);
    for (const narrower of readField(draft.project, scope, watched).overriders)
      judge(draft, narrower.scope, objections, roles, narrower.who);
  });
}
