import type { Change } from '../draft';
import { Refusal } from '../outcome';
import { openProject } from '../project';
import { findSecrets } from './find-secrets';
import { newSecret } from './new-secret';

interface Args {
  /** All of them by default. */
  readonly names?: readonly string[];
  /** The cluster shown by default. */
  readonly cluster?: string;
}

export const regenerateSecrets: Change<Args> = (draft, { names, cluster }) => {
  const { project } = draft;
  const secrets = findSecrets(cluster ? openProject({ ...project.model, cluster }, project) : project);
  const unknown = names?.find((name) => !secrets.some((secret) => secret.name === name));
  if (unknown) throw new Refusal(`The cluster's own classes do not spell out a secret named ${unknown}.`);

  // A secret that two classes define must stay the same in both.
  const values = new Map((names ?? secrets.map(({ name }) => name)).map((name) => [name, newSecret()]));
  for (const { name, place } of secrets) {
    const value = values.get(name);
    if (value) draft.edit(place.file, { set: ['parameters', '_param', name], value });
  }
  return names?.length === 1 ? `Regenerate ${names[0]}` : 'Regenerate secrets';
};
