import { Copy, Download, Eye, EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../controls/button';
import { copyText } from '../controls/copy-text';
import { saveFile } from '../download/save-file';
import { usePreviewSettings } from '../route/preview-settings';

export function RevealButton(): ReactNode {
  const isRevealed = usePreviewSettings((settings) => settings.revealSecrets);
  return (
    <IconButton
      icon={isRevealed ? Eye : EyeOff}
      label="Reveal secrets"
      aria-pressed={isRevealed}
      onClick={() => usePreviewSettings.setState({ revealSecrets: !isRevealed })}
    />
  );
}

interface TextActionsProps {
  readonly path: string;
  readonly hasSecrets: boolean;
  /** Gives the real text, secrets included. Undefined where there is none. */
  readonly read: (() => Promise<string>) | undefined;
}

/** Reveal, copy and download. */
export function TextActions({ path, hasSecrets, read }: TextActionsProps): ReactNode {
  const name = path.slice(path.lastIndexOf('/') + 1);
  const copy = (text: string): void =>
    copyText(text, `Copied ${name}${hasSecrets ? ', with its secrets' : ''}.`, 'Download the file instead.');
  return (
    <>
      {hasSecrets && <RevealButton />}
      <IconButton icon={Copy} label="Copy" disabled={!read} onClick={() => void read?.().then(copy)} />
      <IconButton
        icon={Download}
        label="Download this file"
        disabled={!read}
        onClick={() => void read?.().then((text) => saveFile(name, text))}
      />
    </>
  );
}
