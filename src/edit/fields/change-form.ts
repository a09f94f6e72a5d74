import type { Project } from '../../project/project';
import type { Fault } from '../../reclass/resolved-node';
import type { Scope } from '../../spec/cluster-node';
import { type FieldValue, type Prompt, typedText } from '../../spec/input';
import type { RoleKey } from '../../spec/setting';
import type { Draft } from '../draft';
import { dropEmptyScopeFile } from '../nodes/scope-file';
import { Refusal } from '../outcome';
import { fieldOptionsOf, writeSetting } from './field-value';
import { type Answers, type Form, type FormSetting, type Section, sectionsIn } from './form';
import { allSections } from './form-view';
import { schemaOf } from './input-schema';
import { resetField } from './reset-field';
import { ScopedModel } from './scoped-model';

/** A field or an action of a form. */
export interface FormPart {
  readonly form: Form;
  readonly scope: Scope;
  readonly id: string;
}

/** What has this id, with the top section that holds it. */
function find<T extends { id: string }>(
  draft: Draft,
  { form, scope, id }: FormPart,
  pick: (section: Section) => readonly T[],
): [T, Section] {
  for (const section of sectionsIn(form, draft.project, scope)) {
    const found = allSections([section])
      .flatMap(pick)
      .find((each) => each.id === id);
    if (found) return [found, section];
  }
  throw new Refusal('That is no longer part of this form.');
}

function validated({ target }: Project, prompt: Prompt, value: FieldValue | undefined): FieldValue {
  const result = schemaOf(prompt).safeParse(value ?? (prompt.input.kind === 'list' ? [] : ''));
  if (!result.success) throw new Refusal(`${prompt.label}: ${result.error.issues[0]?.message}`);
  const isAddressField =
    prompt.input.kind === 'text' && /^(address|subnet|host)$/.test(prompt.input.format ?? '');
  if (isAddressField && typedText(result.data).includes(':') && !target.families.includes(6))
    throw new Refusal(`${prompt.label}: ${target.label} takes only IPv4 here.`);
  return result.data;
}

function faultsIn(project: Project, scope: Scope, roles: RoleKey['role']): Map<string, Fault> {
  const nodes = [scope, { kind: 'cluster' } as const].flatMap((each) =>
    ScopedModel.of(project, each).representing(each === scope && scope.kind !== 'cluster' ? 'all' : roles),
  );
  const faults = nodes.flatMap(({ node }) => (project.findNode(node.name) ? node.faults : []));
  return new Map(faults.map((fault) => [`${fault.kind} ${fault.subject ?? fault.path?.join(':')}`, fault]));
}

/** No form may turn a model that resolves into one that does not. */
function safely(
  draft: Draft,
  scope: Scope,
  section: Section,
  roles: RoleKey['role'],
  change: () => string,
): string {
  const known = faultsIn(draft.project, scope, roles);
  const label = change();
  section.settle?.(draft, scope);
  const faults = faultsIn(draft.project, scope, roles);
  const [, added] = [...faults].find(([key]) => !known.has(key)) ?? [];
  if (added && faults.size > known.size) {
    throw new Refusal(`reclass would refuse that. ${added.message}`, { file: added.file, line: added.line });
  }
  dropEmptyScopeFile(draft, scope);
  return label;
}

const settingsOf = ({ settings }: Section): readonly FormSetting[] => settings;

export function setFormField(draft: Draft, part: FormPart & { readonly value: FieldValue }): string {
  const [setting, section] = find(draft, part, settingsOf);
  const value = validated(draft.project, setting, part.value);
  // What is typed for Kubernetes nodes puts no reference where the Salt master would meet it.
  const isForKubernetes =
    !setting.deliberate && setting.keys.every(({ role }) => role !== 'all' && role !== 'master');
  return safely(draft, part.scope, section, isForKubernetes ? 'kubernetes' : 'all', () => {
    if (setting.write) setting.write(draft, part.scope, value);
    else writeSetting(draft, part.scope, setting, value);
    setting.settle?.(draft, part.scope);
    return `Change ${setting.label}`;
  });
}

export function resetFormField(draft: Draft, part: FormPart): string {
  const [setting, section] = find(draft, part, settingsOf);
  return safely(draft, part.scope, section, 'all', () => {
    if (setting.reset) setting.reset(draft, part.scope);
    else
      resetField(draft, part.scope, [...setting.keys, ...(setting.followers ?? [])], fieldOptionsOf(setting));
    setting.settle?.(draft, part.scope);
    return `Reset ${setting.label}`;
  });
}

export function runFormAction(draft: Draft, part: FormPart & { readonly answers?: Answers }): string {
  const [action, section] = find(draft, part, ({ actions = [], settings }) => [
    ...actions,
    ...settings.flatMap((setting) => setting.action ?? []),
  ]);
  const answers = (action.questions ?? []).map((question) => [
    question.id,
    validated(draft.project, question, part.answers?.[question.id] ?? question.initial),
  ]);
  return safely(draft, part.scope, section, 'all', () =>
    action.run(draft, Object.fromEntries(answers) as Answers),
  );
}
