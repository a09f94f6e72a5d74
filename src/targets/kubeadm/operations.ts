import type { Draft } from '../../edit/draft';
import { writeField } from '../../edit/fields/write-field';
import type { Project } from '../../project/project';
import { versionStepProblem } from '../../spec/kubernetes-version';
import { wholeCluster } from '../../spec/setting';
import { textOf } from '../../yaml/plain';
import type { Job, Operations } from '../operations';
import { plainClusterName } from './deploy/host-variables';
import { playbookJobs } from './deploy/jobs';
import { keysAt, valueIn } from './forms/field-at';
import choice from './choice';

const versionKey = 'cluster:kubernetesVersion';

function jobs(project: Project, node: string | undefined): Job[] {
  return playbookJobs(plainClusterName(valueIn(project, wholeCluster, 'cluster:clusterName')), node);
}

function versions(project: Project): ReturnType<Operations['versions']> {
  const current = (textOf(valueIn(project, wholeCluster, versionKey)) ?? '').replace(/^v/, '');
  const isNext = (version: string): boolean =>
    version.localeCompare(current, 'en', { numeric: true }) > 0 && !versionStepProblem(current, version);
  return { current, next: choice.versions.map(({ version }) => version).filter(isNext) };
}

function setVersion(draft: Draft, { version }: { version: string }): string {
  writeField(draft, wholeCluster, keysAt(versionKey), `v${version}`);
  return `Move to Kubernetes ${version}`;
}

export const kubeadmOperations: Operations = { jobs, versions, setVersion };
