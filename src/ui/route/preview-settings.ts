import { create } from 'zustand';
import type { RenderOptions } from '../../spec/preview';
import { useModelStore } from '../../store/model-store';

/** How the user wants things shown. None of it is part of the model, so it lasts while that is open. */
export interface PreviewSettings extends RenderOptions {
  readonly revealSecrets: boolean;
  /** The kubelet that a KubeletConfiguration is for. */
  readonly kubelet?: string;
  /** The second node, while two are compared. */
  readonly compareWith?: string;
}

const defaults: PreviewSettings = { revealSecrets: false };

export const usePreviewSettings = create<PreviewSettings>(() => defaults);

useModelStore.subscribe(({ id }, before) => {
  if (id !== before.id) usePreviewSettings.setState(defaults, true);
});
