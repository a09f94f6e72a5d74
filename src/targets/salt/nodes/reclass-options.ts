import type { Files } from '../../../reclass/files';
import { configFile } from '../../../reclass/settings';
import { textOf } from '../../../yaml/plain';
import { pythonStr } from '../../../yaml/python';
import { dig, isList, type Value } from '../../../yaml/value';

/** Beside `class_mappings`, the salt formula hands reclass these and no others. */
export const saltSwitches = [
  'ignore_class_notfound',
  'allow_scalar_over_dict',
  'allow_scalar_over_list',
  'allow_list_over_scalar',
  'allow_dict_over_scalar',
  'allow_none_override',
];

/**
 * reclass's options as the salt formula writes them into the master's configuration, which is YAML.
 * Undefined where they change nothing, or no Salt master takes its pillars from reclass.
 */
export function readReclassOptions(pillar: Value | undefined, files: Files): string | undefined {
  const [engine, options] = [dig(pillar, 'engine'), dig(pillar, 'reclass')];
  if (engine !== 'reclass' && !(engine === 'composite' && options !== undefined)) return undefined;
  const lines = saltSwitches.flatMap((name) => {
    const value = dig(options, name);
    // The formula compares this one with True, so the text "true" leaves it off.
    const isWritten = name === 'ignore_class_notfound' ? value === true : value !== undefined;
    return isWritten ? `${name}: ${pythonStr(value ?? null)}` : [];
  });
  const mappings = dig(options, 'class_mappings');
  if (isList(mappings) && mappings.length > 0) {
    const word = (...path: Parameters<typeof dig>): string => textOf(dig(...path)) ?? '';
    lines.push(
      'class_mappings:',
      ...mappings.map((each) => `- ${word(each, 'target')} ${word(each, 'class')}`),
    );
  }
  return lines.length > 0 || files.has(configFile) ? lines.join('\n') || '{}' : undefined;
}
