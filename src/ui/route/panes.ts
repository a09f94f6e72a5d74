import { create } from 'zustand';

export const usePanes = create(() => ({ preview: true, problems: false }));

export function showPreview(preview: boolean): void {
  usePanes.setState({ preview });
}

export function showProblems(problems: boolean): void {
  usePanes.setState({ problems });
}
