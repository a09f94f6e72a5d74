import type { ReactNode } from 'react';
import { formulaRevisions } from '../../spec/preview';
import { targetVersions } from '../../targets/salt/render/kubelet/target-versions';
import type { NodeView } from '../../views/preview/node-view';
import { Select } from '../controls/inputs';
import { usePreviewSettings } from '../route/preview-settings';
import styles from '../controls/pane.module.css';

const oldestMinor = 5;
const newestMinor = Math.max(...targetVersions.map((version) => Number(version.split('.')[1])));
const versions = Array.from(
  { length: newestMinor - oldestMinor + 1 },
  (_, step) => `1.${oldestMinor + step}`,
);

interface OptionProps {
  readonly label: string;
  readonly setting: 'formula' | 'kubernetesVersion' | 'kubelet';
  readonly values: readonly string[];
  /** What holds while nothing is chosen. */
  readonly automatic?: string;
  readonly value?: string;
}

function Option({ label, setting, values, automatic, value }: OptionProps): ReactNode {
  const chosen = usePreviewSettings((settings) => settings[setting]);
  return (
    <label className={styles.option}>
      <span>{label}</span>
      <Select
        value={chosen ?? value ?? ''}
        choices={[
          ...(automatic ? [{ value: '', label: automatic }] : []),
          ...values.map((each) => ({ value: each, label: each })),
        ]}
        onChange={(event) => usePreviewSettings.setState({ [setting]: event.target.value || undefined })}
      />
    </label>
  );
}

/** What a Kubernetes file is rendered for. A choice here changes the preview, never the model. */
export function RenderOptions({ view: { content } }: { readonly view: NodeView }): ReactNode {
  if (!content?.detected) return null;
  const { formula, version, isVersionAssumed } = content.detected;
  return (
    <div className={styles.subBar}>
      <Option
        label="Formula"
        setting="formula"
        values={formulaRevisions}
        automatic={`${formula} (detected)`}
      />
      {content.kubelet ? (
        <Option label="For kubelet" setting="kubelet" values={targetVersions} value={content.kubelet} />
      ) : (
        <Option
          label="Kubernetes"
          setting="kubernetesVersion"
          values={versions}
          automatic={`${version} (${isVersionAssumed ? 'assumed' : 'detected'})`}
        />
      )}
    </div>
  );
}
