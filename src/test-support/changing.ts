import { applyChange } from '../edit/apply-change';
import { applyEdits } from '../reclass/files';
import { dig } from '../yaml/value';
import { toPlain } from './to-plain';

export { projectOf } from './changed-model';

/** The project after a change that must be accepted. */
export function changed(project, change, args) {
  const outcome = applyChange(project, change, args);
  if (!outcome.ok) throw new Error(`Refused: ${outcome.message}`);
  const { model } = project;
  const files = applyEdits(model.files, outcome.edits);
  return project.reopen({ ...model, ...outcome.tables, files, cluster: outcome.cluster ?? model.cluster });
}

/** The refusal of a change that must be refused. */
export function refused(project, change, args) {
  const outcome = applyChange(project, change, args);
  if (outcome.ok) throw new Error(`Accepted: ${outcome.label}`);
  return outcome;
}

/** The value at a path such as `etcd:server:members` in a node's pillar. */
export function pillarAt(project, hostname, path) {
  return toPlain(dig(project.resolve(project.findNode(hostname).name).parameters, ...path.split(':')));
}

/** Why reclass would refuse any of the project's real nodes. */
export function faultsOf(project) {
  return project.nodes
    .filter((node) => node.source !== 'example')
    .flatMap((node) =>
      project.resolve(node.name).faults.map((fault) => `${node.hostname}: ${fault.message}`),
    );
}

/** The lines that only one of two projects has, as `-file: line` and `+file: line`. */
export function changedLines(before, after) {
  const only = (sign, { model: own }, { model: other }) =>
    [...own.files].flatMap(([file, text]) => {
      const others = (other.files.get(file) ?? '').split('\n');
      const name = file.split('/').slice(-2).join('/');
      return text
        .split('\n')
        .filter(
          (line) =>
            others.splice(others.includes(line) ? others.indexOf(line) : others.length, 1).length === 0,
        )
        .map((line) => `${sign}${name}: ${line.trim()}`);
    });
  return [...only('-', before, after), ...only('+', after, before)];
}
