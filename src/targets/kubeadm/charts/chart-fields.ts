import type { FormSetting } from '../../../edit/fields/form';
import { type RoleKey, settingAt } from '../../../spec/setting';
import type { Path } from '../../../yaml/value';
import { kubeadmPillarKeys } from '../keys/pillar-keys';
import { chartPath } from './chart-entries';
import { yamlField } from './yaml-field';

export const onAllNodes = (path: Path): RoleKey[] => [{ role: 'kubernetes', path }];

/** The field of one of a release's rows. */
export function chartField(name: string, step: string): FormSetting {
  const setting = {
    ...settingAt(kubeadmPillarKeys, onAllNodes(chartPath(name, step))),
    id: `${name}:${step}`,
  };
  return step === 'values' ? yamlField(setting, 'values') : setting;
}
