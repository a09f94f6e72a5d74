import { create } from 'zustand';

/** Which of the panes around a screen are open. */
export const usePanes = create(() => ({ preview: true, problems: false }));

export function showPreview(preview: boolean): void {
  usePanes.setState({ preview });
}

export function showProblems(problems: boolean): void {
  usePanes.setState({ problems });
}
