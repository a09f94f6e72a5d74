import { execFileSync } from 'node:child_process';
import { python, reclassPrelude } from '../../test-support/real-reclass';

// reclass's own core on files held in memory. Each node starts afresh, as with `reclass -n`.
const program = `${reclassPrelude}
import functools, json, signal, sys, yaml
from reclass.core import Core
from reclass.errors import ClassNotFound
from reclass.settings import Settings
from reclass.storage.yamldata import YamlData
from reclass.values import parser_funcs
from reclass.values.parser import Parser
from reclass.values.refitem import RefItem
from reclass.values.value import Value
from reclass.values.valuelist import ValueList

# It would build its grammars again for each inventory, which takes most of the time.
Parser.ref_parser = parser_funcs.get_ref_parser(Settings())
Parser.simple_ref_parser = parser_funcs.get_simple_ref_parser(Settings())
parser_funcs.get_expression_parser = functools.cache(parser_funcs.get_expression_parser)

class Storage:
    def __init__(self, files): self.files = files
    def read(self, path, name, settings):
        return YamlData.from_string(self.files[path], path).get_entity(name, name, settings)
    def get_node(self, name, settings): return self.read(f'nodes/{name}.yml', name, settings)
    def get_class(self, name, environment, settings):
        if f'classes/{name}.yml' not in self.files: raise ClassNotFound('memory', name, '')
        return self.read(f'classes/{name}.yml', name, settings)
    def enumerate_nodes(self): return sorted(path[6:-4] for path in self.files if path.startswith('nodes/'))

def endless(*_): raise TimeoutError()
signal.signal(signal.SIGVTALRM, endless)

# Notes a bug that we do not copy: joining lists changes them, so a second join repeats items.
joined, plain_merge = [], ValueList.merge
def merge(self):
    joined.extend(value for value in self._values if value.is_container())
    return plain_merge(self)
ValueList.merge = merge

# Notes another: a reference that reads through a later one is given what it finds there, still unresolved.
leaked, plain_render = [], RefItem.render
def render(self, *args):
    found = plain_render(self, *args)
    if isinstance(found, (Value, ValueList)): leaked.append(found)
    return found
RefItem.render = render

def spell(value): return value.isoformat() if hasattr(value, 'isoformat') else 'Value('

def resolve(files, name):
    config = yaml.safe_load(files.get('reclass-config.yml', '{}'))
    joined.clear()
    leaked.clear()
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.25)
        node = Core(Storage(files), config.get('class_mappings'), Settings(config)).nodeinfo(name)
        fields = ('classes', 'applications', 'environment', 'exports', 'parameters')
        text = json.dumps([node[field] for field in fields], separators=(',', ':'), default=spell)
        leaks = bool(leaked) or 'Value(' in text or 'ValueList' in text
        return {'json': text, 'hitsBug': leaks or len(set(map(id, joined))) < len(joined)}
    except BaseException as error:
        return {'error': type(error).__name__}
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)

inventories = json.load(sys.stdin)
json.dump([{name: resolve(files, name) for name in Storage(files).enumerate_nodes()} for files in inventories], sys.stdout)
`;

/** For each inventory and node, real reclass's `json` or the name of its `error`. One process does them all. */
export function realNodes(inventories) {
  const input = JSON.stringify(inventories.map((files) => Object.fromEntries(files)));
  const options = { input, encoding: 'utf8', maxBuffer: 2 ** 29, stdio: ['pipe', 'pipe', 'ignore'] };
  return JSON.parse(execFileSync(python, ['-c', program], options));
}
