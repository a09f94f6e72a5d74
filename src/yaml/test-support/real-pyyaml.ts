import { execFileSync } from 'node:child_process';
import { python } from '../../test-support/real-reclass';

// The loader that reclass chooses, on a stream that treats line ends as a file does.
const program = `
import io, json, sys
from reclass.storage.yamldata import _SafeLoader, yaml
def read(text):
    try: return repr(yaml.load(io.StringIO(text, newline=None), Loader=_SafeLoader))
    except Exception: return None
json.dump([read(text) for text in json.load(sys.stdin)], sys.stdout)
`;

/** Python's `repr()` of what PyYAML reads from each text, or null where it refuses. */
export function realReadings(texts) {
  const options = { input: JSON.stringify(texts), encoding: 'utf8', maxBuffer: 2 ** 29 };
  return JSON.parse(execFileSync(python, ['-X', 'utf8', '-c', program], options));
}
