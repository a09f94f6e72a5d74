import { create } from 'zustand';
import { useModelStore } from '../../store/model-store';
import type { ViewChoices } from '../../targets/offered-view';

/** How the user wants things shown. None of it is part of the model, so it lasts while that is open. */
export interface PreviewSettings {
  readonly revealSecrets: boolean;
  readonly choices?: ViewChoices;
  /** The second node, while two are compared. */
  readonly compareWith?: string;
}

const defaults: PreviewSettings = { revealSecrets: false };

export const usePreviewSettings = create<PreviewSettings>(() => defaults);

useModelStore.subscribe(({ id }, before) => {
  if (id !== before.id) usePreviewSettings.setState(defaults, true);
});
