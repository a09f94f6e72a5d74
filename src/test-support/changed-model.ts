import { applyChange } from '../cluster/apply-change';
import { runFormAction, setFormField } from '../cluster/fields/change-form';
import { viewForm } from '../cluster/fields/view-form';
import { modelOf } from '../cluster/model';
import { openProject } from '../cluster/project';
import { applyEdits } from '../reclass/files';
import { toPlain } from '../yaml/plain';

const scope = { kind: 'cluster' };

export const projectOf = (files, cluster?) => openProject(modelOf(files, cluster));

export const outcomeOf = (files, change, args) => applyChange(projectOf(files), change, args);

/** The files after a change. A refusal fails the test. */
export function changed(files, change, args) {
  const outcome = outcomeOf(files, change, args);
  if (!outcome.ok) throw new Error(`Refused: ${outcome.message}`);
  return applyEdits(files, outcome.edits);
}

/** A node's pillar as plain data. A node that does not resolve fails the test. */
export function pillarOf(files, hostname) {
  const project = projectOf(files);
  const { parameters, faults } = project.resolve(project.findNode(hostname).name);
  if (faults.length > 0) throw new Error(`${hostname}: ${faults[0].message}`);
  return toPlain(parameters);
}

/** Sets fields of a cluster-wide form, one after another. */
export function withFields(files, form, values) {
  return Object.entries(values).reduce(
    (current, [id, value]) => changed(current, setFormField, { form, scope, id, value }),
    files,
  );
}

export function afterAction(files, form, id, answers) {
  return changed(files, runFormAction, { form, scope, id, answers });
}

/** What each field of a cluster-wide form shows, by its id. */
export function fieldsOf(files, form) {
  const { sections } = viewForm(projectOf(files), { form, scope });
  return Object.fromEntries(sections.flatMap(({ fields }) => fields.map(({ id, value }) => [id, value])));
}
