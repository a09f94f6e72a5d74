import type { ReactNode } from 'react';
import type { ViewOption } from '../../targets/offered-view';
import { Select } from '../controls/inputs';
import { usePreviewSettings } from '../route/preview-settings';
import styles from '../controls/pane.module.css';

/** What a file is rendered for. A choice here changes the preview, never the model. */
export function ViewOptions({ options }: { readonly options: readonly ViewOption[] }): ReactNode {
  const chosen = usePreviewSettings((settings) => settings.choices);
  return (
    <div className={styles.subBar}>
      {options.map(({ id, label, choices }) => (
        <label key={id} className={styles.option}>
          <span>{label}</span>
          <Select
            value={chosen?.[id] ?? choices[0]?.value}
            choices={choices}
            onChange={({ target }) =>
              usePreviewSettings.setState({ choices: { ...chosen, [id]: target.value || undefined } })
            }
          />
        </label>
      ))}
    </div>
  );
}
