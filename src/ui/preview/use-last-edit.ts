import { useEffect, useState } from 'react';
import { editsBetween } from '../../reclass/files';
import { useModelStore } from '../../store/model-store';

interface LastEdit {
  readonly file: string;
  readonly before: string;
}

/** The file that changed last, undo included, since `context` was entered. `preferred` wins a tie. */
export function useLastEdit(context: string, preferred: string | undefined): LastEdit | undefined {
  const [last, setLast] = useState<LastEdit & { context: string }>();
  useEffect(
    () =>
      useModelStore.subscribe((state, previous) => {
        const [before, after] = [previous.workspace?.model.files, state.workspace?.model.files];
        if (!before || !after || before === after) return;
        // Classes sort ahead of the node files that follow from them.
        const changed = [...editsBetween(before, after).keys()].filter((file) => after.has(file)).sort();
        setLast((shown) => {
          const file = [preferred, shown?.file].find((each) => each && changed.includes(each)) ?? changed[0];
          return file === undefined ? shown : { context, file, before: before.get(file) ?? '' };
        });
      }),
    [context, preferred],
  );
  return last?.context === context ? last : undefined;
}
