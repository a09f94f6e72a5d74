import { optionsOf } from '../../spec/input';
import { versionText } from '../../spec/kubernetes-version';
import { formulaRevisions, type RenderOptions } from '../../spec/preview';
import type { Value } from '../../yaml/value';
import type { OfferedView, OfferedViews, ViewChoices, ViewOption } from '../offered-view';
import { renderTarget } from './render/detect';
import { kubeletConfiguration, targetVersions } from './render/kubelet/kubelet-configuration';
import { kubeletDefaultsPath } from './render/kubelet/kubelet-defaults';
import { engineFilePaths } from './render/kubernetes/engine-files';
import { renderNode } from './render/render-node';

const versionedPaths = [kubeletDefaultsPath, ...engineFilePaths];
const configurationViews = ['kubelet-configuration', 'kubelet-flags'];
const olderVersions = ['1.5', '1.6', '1.7', '1.8', '1.9'];

function formulaOption(pillar: Value): ViewOption {
  const detected = { value: '', label: `${renderTarget(pillar).formula} (detected)` };
  return { id: 'formula', label: 'Formula', choices: [detected, ...optionsOf(...formulaRevisions)] };
}

function versionOption(pillar: Value, { formula }: RenderOptions): ViewOption {
  const { version, isVersionAssumed } = renderTarget(pillar, { formula });
  const label = `${versionText(version)} (${isVersionAssumed ? 'assumed' : 'detected'})`;
  const versions = optionsOf(...olderVersions, ...targetVersions.toReversed());
  return { id: 'kubernetesVersion', label: 'Kubernetes', choices: [{ value: '', label }, ...versions] };
}

const kubeletOption = { id: 'kubelet', label: 'For kubelet', choices: optionsOf(...targetVersions) };

/** A node's files, and its kubelet's flags as a newer kubelet would want them. */
export function offeredViews(pillar: Value, choices: ViewChoices): OfferedViews {
  const formula = formulaRevisions.find((revision) => revision === choices.formula);
  const options = { formula, kubernetesVersion: choices.kubernetesVersion };
  const views = new Map<string, () => OfferedView | undefined>();
  for (const preview of renderNode(pillar, options)) {
    views.set(preview.path, () =>
      versionedPaths.some((start) => preview.path.startsWith(start))
        ? { ...preview, options: [formulaOption(pillar), versionOption(pillar, options)] }
        : preview,
    );
  }
  if (!views.has(kubeletDefaultsPath)) return views;
  for (const [index, name] of configurationViews.entries()) {
    views.set(name, () => {
      const result = kubeletConfiguration(pillar, options, choices.kubelet ?? targetVersions[0] ?? '');
      const preview = result?.previews[index];
      const refused = result?.refused.map(({ message }) => message);
      return preview && { ...preview, refused, options: [formulaOption(pillar), kubeletOption] };
    });
  }
  return views;
}
