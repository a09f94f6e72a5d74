import { useDeferredValue, useEffect } from 'react';
import { create } from 'zustand';
import { useQuery } from '../../store/use-query';
import type { TablePreview } from '../../transfer/csv/preview-table';
import type { Attempt } from '../../views/attempt';
import { followTable, tableQuestion, type WizardForm } from './wizard-form';

/** It outlasts the wizard, so that Back loses nothing. */
const useText = create<{ readonly text?: string }>(() => ({}));

export const setTable = (text: string | undefined): void => useText.setState({ text });

interface Table {
  readonly text: string | undefined;
  /** The cluster comes from it. */
  readonly isGiven: boolean;
  /** The form's fields have yet to follow it. */
  readonly isPending: boolean;
  readonly preview: Attempt<TablePreview> | undefined;
}

/** The table that the wizard starts from. The form's fields follow what it says. */
export function useTable(form: WizardForm): Table {
  const { text } = useText();
  const settled = useDeferredValue(text ?? '');
  const isGiven = settled.trim() !== '';
  const query = useQuery(
    'previewTable',
    { text: settled, given: tableQuestion() },
    { enabled: isGiven, keepPrevious: true },
  );
  const preview = isGiven ? (query.error ? { refusal: { message: query.error } } : query.data) : undefined;
  const listed = preview?.value;
  useEffect(() => followTable(form, listed), [form, listed]);
  return { text, isGiven, isPending: settled !== (text ?? '') || (isGiven && !query.isCurrent), preview };
}
