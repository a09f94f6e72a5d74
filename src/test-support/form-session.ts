import { applyChange } from '../edit/apply-change';
import { resetFormField, runFormAction, setFormField } from '../edit/fields/change-form';
import { viewForm } from '../edit/fields/view-form';
import { modelOf } from '../project/model';
import { applyEdits } from '../reclass/files';
import { openProject } from '../targets/all-targets';
import { changedLines } from './changed-lines';
import { toPlain } from './to-plain';

export const cluster = { kind: 'cluster' };
export const role = (name) => ({ kind: 'role', role: name });
export const node = (name) => ({ kind: 'node', node: name });

/** A model that is edited through a form, as the page would. A refusal throws its message. */
export class FormSession {
  constructor(files, form, scope = cluster) {
    Object.assign(this, { original: files, project: openProject(modelOf(files)), form, scope, notes: [] });
  }

  get files() {
    return this.project.model.files;
  }

  at(scope, form = this.form) {
    return Object.assign(this, { scope, form });
  }

  /** Makes a change unless it is refused. */
  outcomeOf(change, args) {
    const outcome = applyChange(this.project, change, { form: this.form, scope: this.scope, ...args });
    if (!outcome.ok) return outcome;
    this.project = openProject(modelOf(applyEdits(this.files, outcome.edits)), this.project);
    this.notes = outcome.notes.map(({ message }) => message);
    return outcome;
  }

  apply(change, args) {
    const { ok, message } = this.outcomeOf(change, args);
    if (!ok) throw new Error(message);
    return this;
  }

  attempt(id, value) {
    return this.outcomeOf(setFormField, { id, value });
  }

  set(id, value) {
    return this.apply(setFormField, { id, value });
  }

  reset(id) {
    return this.apply(resetFormField, { id });
  }

  run(id, answers) {
    return this.apply(runFormAction, { id, answers });
  }

  get view() {
    return viewForm(this.project, this);
  }

  get fields() {
    const fieldsIn = (sections) => sections.flatMap(({ fields, parts }) => [...fields, ...fieldsIn(parts)]);
    return fieldsIn(this.view.sections);
  }

  field(id) {
    const settingsIn = (sections) =>
      sections.flatMap(({ settings, parts = [] }) => [...settings, ...settingsIn(parts)]);
    const form = (...args) => [
      { settings: settingsIn(this.form(...args)).filter((setting) => setting.id === id) },
    ];
    return viewForm(this.project, { form, scope: this.scope }).sections[0]?.fields[0];
  }

  /** A value of a node's pillar, by a path such as `docker:host`. A node that does not resolve throws. */
  pillar(hostname, path) {
    const { parameters, faults } = this.project.resolve(this.project.findNode(hostname).name);
    if (faults.length > 0) throw new Error(`${hostname}: ${faults[0].message}`);
    return path.split(':').reduce((value, key) => value?.[key], toPlain(parameters));
  }

  get changes() {
    return changedLines(this.original, this.files);
  }
}
