/** What a text must look like. A form field, a flag and a YAML key of the same value share one. */
export interface Grammar {
  /** Ends the sentences "It must be …" and "Type …". */
  readonly wanted: string;
  readonly fits: (text: string) => boolean;
}

export function grammarOf(pattern: RegExp, wanted: string): Grammar {
  return { wanted, fits: (text) => pattern.test(text) };
}

export const absolutePath = grammarOf(/^\//, 'a path that starts with /');

export function oneOf(...words: readonly string[]): Grammar {
  return {
    wanted: `${words.slice(0, -1).join(', ')} or ${words.at(-1)}`,
    fits: (text) => words.includes(text),
  };
}
