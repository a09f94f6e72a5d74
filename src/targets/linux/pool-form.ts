import type { Action, Form, FormSetting, Section } from '../../edit/fields/form';
import { interfacesOf } from './network/host-interface';
import { isNic } from './node-keys';

/** Ids must be unique in a form, and these sections come from several. */
function prefixed(prefix: string, section: Section): Section {
  const own = <T extends Action | FormSetting | Section>(part: T): T => ({
    ...part,
    id: `${prefix}/${part.id}`,
  });
  return {
    ...own(section),
    settings: section.settings.map((each) => ({ ...own(each), action: each.action && own(each.action) })),
    actions: section.actions?.map(own),
    parts: section.parts?.map((part) => prefixed(prefix, part)),
  };
}

/** The name of each NIC, from the form that has all of its fields. */
const nicNames =
  (interfacesForm: Form): Form =>
  (project, scope) =>
    interfacesForm(project, scope).map(({ id, parts = [], settle }) => {
      const fields = parts.flatMap(({ settings }) => settings);
      const usual = interfacesOf(project, { kind: 'role', role: 'compute' });
      const settings = interfacesOf(project, scope)
        .filter(isNic)
        .flatMap(({ key, name }) => {
          const field = fields.find((each) => each.id === `${key}:name`);
          const other = usual.find((each) => each.key === key)?.name;
          const help = other
            ? `What these machines call the NIC that others call ${other}.`
            : 'Its name on these machines.';
          return field ? { ...field, label: `NIC ${other ?? name}`, help } : [];
        });
      const description =
        'Bonds, VLANs and addresses follow a new name. Further NICs go on the Interfaces screen.';
      return { id, title: 'NIC names', description, settings, settle };
    });

const hasLabels = ({ settings }: Section): boolean =>
  settings.some(({ input }) => input.kind === 'list' && input.format === 'label');

/** All that sets a group's machines apart, in one form: labels and taints, NIC names, then the other forms. */
export function poolForm(interfacesForm: Form, others: Readonly<Record<string, Form>>): Form {
  const forms = Object.entries({ interfaces: nicNames(interfacesForm), ...others });
  return (project, scope) =>
    forms
      .flatMap(([name, form]) => form(project, scope).map((section) => prefixed(name, section)))
      .sort((a, b) => Number(hasLabels(b)) - Number(hasLabels(a)));
}
