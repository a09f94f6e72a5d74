import { clusterFolder } from '../../project/class-names';
import { isYamlPath } from '../../project/paths';
import type { Change, Draft } from '../draft';
import { requireCluster } from '../sources';
import { domainOf } from './change-domain';
import {
  changeShownCluster,
  copyFolder,
  followDeclarations,
  renameClasses,
  setParamInCopy,
} from './copy-cluster';

/** The README's title, and the paths in it that lead into the cluster's folder. */
function followInReadme(draft: Draft, from: string, to: string): void {
  const text = draft.text('README.md');
  if (text === undefined) return;
  const titled = text.replace(/^# (.+)/, (title, name) => (name === from ? `# ${to}` : title));
  draft.write('README.md', titled.replaceAll(clusterFolder(from), clusterFolder(to)));
}

/** Renames the cluster's folder, and its classes wherever they are named. */
export const renameCluster: Change<{ readonly name: string; readonly freshSecrets?: boolean }> = (
  draft,
  { name, freshSecrets },
) => {
  const { project } = draft;
  const old = requireCluster(project);
  const label = `Rename ${old} to ${name}`;
  const renewSecrets = (shown: Draft): unknown => project.target.renewSecrets?.(shown);
  if (name === old) {
    if (freshSecrets) renewSecrets(draft);
    return freshSecrets ? 'Regenerate secrets' : label;
  }
  const copies = copyFolder(draft, name, (text) => renameClasses(text, old, name), 'move');
  for (const [file, text] of project.model.files) {
    if (copies.has(file)) draft.delete(file);
    else if (isYamlPath(file) && project.isEditable(file)) draft.write(file, renameClasses(text, old, name));
  }
  followInReadme(draft, old, name);
  for (const { file } of project.nodes) if (project.isEditable(file)) copies.set(file, file);
  setParamInCopy(draft, copies, 'cluster_name', name);
  draft.showCluster(name);
  // A domain made from the cluster's name would rename every node.
  const domain = domainOf(project);
  if (domain !== undefined && domainOf(draft.project) !== domain)
    setParamInCopy(draft, copies, 'cluster_domain', domain);
  followDeclarations(draft, copies);
  if (freshSecrets) changeShownCluster(draft, renewSecrets);
  return label;
};
