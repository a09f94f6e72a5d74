import { applyChange } from '../edit/apply-change';
import { modelOf } from '../project/model';
import { applyEdits } from '../reclass/files';
import { openProject } from '../targets/all-targets';
import { FormSession } from './form-session';
import { toPlain } from './to-plain';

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
  const session = new FormSession(files, form);
  for (const [id, value] of Object.entries(values)) session.set(id, value);
  return session.files;
}

export const afterAction = (files, form, id, answers) => new FormSession(files, form).run(id, answers).files;

/** What each field of a cluster-wide form shows, by its id. */
export function fieldsOf(files, form) {
  return Object.fromEntries(new FormSession(files, form).fields.map(({ id, value }) => [id, value]));
}
