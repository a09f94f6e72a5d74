import type { ReactNode } from 'react';

export function Suggestions({
  id,
  values,
}: {
  readonly id: string;
  readonly values?: readonly string[];
}): ReactNode {
  return (
    <datalist id={id}>
      {values?.map((value) => (
        <option key={value} value={value} />
      ))}
    </datalist>
  );
}
