import type { Job } from '../../operations';
import { plainName } from './host-variables';

export const playbookCommand = (name: string, ...options: string[]): string =>
  ['ansible-playbook -i inventory.yml', `${name}.yml`, ...options].join(' ');

/** For the app's page and the export's README. `node` is the one to remove. */
export function playbookJobs(cluster: string, node: string | undefined): Job[] {
  const backups = `~/cluster-backups/${cluster}`;
  // The command is pasted into a shell, so a name that the export would refuse stays out of it.
  const name = node && plainName.test(node) ? node : 'NAME';
  return [
    {
      id: 'apply',
      title: 'Deploy, or apply a change',
      description:
        'Joins the nodes that are new, and restarts only what a change touches. It refuses what cannot change on a running cluster, such as the service range.',
      command: playbookCommand('site'),
    },
    {
      id: 'remove',
      title: 'Remove or replace a node',
      description:
        'Takes the node out once you confirm, even if its machine is dead, unless etcd would lose its quorum. Then reinstall the machine, or remove the node from the model, and apply the change.',
      command: playbookCommand('remove', `-e node=${name}`),
    },
    {
      id: 'upgrade',
      title: 'Upgrade Kubernetes',
      description:
        'Takes the cluster to the model’s version, by one minor version at most: a backup, the control plane, and then each node with a drain.',
      command: playbookCommand('upgrade'),
    },
    {
      id: 'renew',
      title: 'Renew the certificates',
      description: 'They last a year. An upgrade renews them too, and every run says how long is left.',
      command: playbookCommand('renew'),
    },
    {
      id: 'backup',
      title: 'Back up',
      description: `Saves etcd’s snapshot, the certificate authorities and the key that encrypts Secrets in ${backups}, encrypted with a passphrase. It holds no data of volumes.`,
      command: playbookCommand('backup'),
    },
    {
      id: 'restore',
      title: 'Restore',
      description:
        'Builds the cluster from the newest backup, on empty machines. Control nodes that are still in a cluster are reset once you confirm.',
      command: playbookCommand('restore', `-e backup="$(ls ${backups}/*.gpg | tail -n 1)"`),
    },
  ];
}

export function withJobs(readme: string, cluster: string): string {
  const sections = playbookJobs(cluster, undefined).map(
    ({ title, description, command }) => `### ${title}\n\n${description}\n\n    ${command}`,
  );
  return readme.replace('<!-- jobs -->', () => sections.join('\n\n'));
}
