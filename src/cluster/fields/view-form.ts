import type { Place } from '../../reclass/files';
import { positionAt } from '../../yaml/locate';
import { parseYaml } from '../../yaml/parse';
import type { Scope } from '../cluster-node';
import type { Note } from '../outcome';
import type { Project } from '../project';
import type { FormView, SectionView } from './form-view';
import { roleName } from './narrower-overrides';
import type { Form, Section } from './setting';
import { Vantage } from './vantage';
import { viewAction, viewField } from './view-field';

function viewSections(vantage: Vantage, sections: readonly Section[]): SectionView[] {
  return sections.flatMap(({ id, title, description, settings, actions = [], parts = [] }) => {
    const fields = settings.flatMap((setting) => viewField(vantage, setting) ?? []);
    if (settings.length > 0 && fields.length === 0) return [];
    return {
      id,
      title,
      description,
      fields,
      actions: actions.map(viewAction),
      parts: viewSections(vantage, parts),
    };
  });
}

function syntaxErrors({ project, samples }: Vantage): Place[] {
  return [...new Set(samples.flatMap(({ mergeOrder }) => mergeOrder))].flatMap((file) => {
    const { text, errors } = parseYaml(project.inventory.files.get(file) ?? '');
    return errors.slice(0, 1).map(({ start }) => ({ file, line: positionAt(text, start).line }));
  });
}

function caveatOf(vantage: Vantage): Note | undefined {
  const { project, scope } = vantage;
  const file = scope.kind === 'role' ? project.roleFile(scope.role) : undefined;
  if (scope.kind !== 'role' || file === undefined) return undefined;
  const others = vantage.reachOf(file).filter((role) => role !== scope.role);
  if (others.length === 0) return undefined;
  const message = `In this model ${others.map(roleName).join(' and ')} include this role's class, so they get these settings too, unless they override them.`;
  return { message, place: { file, line: 1 } };
}

export function viewForm(project: Project, { form, scope }: { form: Form; scope: Scope }): FormView {
  const vantage = Vantage.of(project, scope);
  const { samples } = vantage;
  return {
    scope,
    sections: samples.length > 0 ? viewSections(vantage, form(project, scope)) : [],
    nodes: samples.map(({ name }) => name),
    broken: syntaxErrors(vantage),
    caveat: caveatOf(vantage),
  };
}
