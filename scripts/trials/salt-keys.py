#!/usr/bin/python3
"""Removes each key of new Salt models' pillars in turn, gives each other types, and records where real Salt fails.

usage (as root, after `npm run build:cli`): SALT_SRC=DIR FORMULAS=DIR scripts/trials/salt-keys.py [VARIANT...]

The verdicts of the variants that are not named are kept. Salt's own words go to stdout.
src/checks/salt-verdicts.test.ts compares `check` with the record.
"""

import copy
import functools
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import yaml

PROJECT = Path(__file__).resolve().parents[2]
SHARED = PROJECT.parent / "shared"
DATA = PROJECT / "src/targets/salt/needs/test-data"
FORMULAS = ("kubernetes", "linux", "docker", "etcd", "haproxy", "keepalived")
# By the letter that the record has for it. Besides these, r removes the key and f flips a switch.
VALUES = {"e": None, "t": "x", "n": 7, "l": ["x"], "m": {"x": "y"}}
CHANGES = {dict: "retl", list: "retnm", bool: "refm", str: "renlm", int: "retlm", float: "retlm", type(None): "rlm"}


def cluster_model(*words):
    command = ["node", PROJECT / "dist/cli/cluster-model.js", *words]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


@functools.cache
def new_nodes(engine, base, layout):
    with tempfile.TemporaryDirectory() as model:
        cluster_model("new", model, "--name=demo", f"--engine={engine}", f"--base={base}", f"--layout={layout}")
        if base == "upstream":
            shutil.copytree(SHARED / "models/upstream-base/classes", f"{model}/classes", dirs_exist_ok=True)
        return json.loads(cluster_model("inventory", model))["nodes"]


def merged(base, top):
    if not (isinstance(base, dict) and isinstance(top, dict)):
        return top
    return base | {key: merged(base.get(key), value) for key, value in top.items()}


def pillar_of(variant):
    nodes = new_nodes(variant.get("engine", "calico"), variant.get("base", "bundled"), variant.get("layout", "two-nic"))
    pillar = nodes[variant.get("node", "ctl01") + ".demo.local"]["parameters"]
    pillar = json.loads(json.dumps(merged(pillar, variant.get("adds", {}))))
    # The linux.system state is not compiled, and the others read no more of it than this.
    pillar["linux"]["system"] = {key: pillar["linux"]["system"][key] for key in ("name", "domain")}
    return {name: pillar[name] for name in FORMULAS if name in pillar}


def children(value):
    """Of a list, the first item stands for all."""
    return list(value.items()) if isinstance(value, dict) else [(0, value[0])] if value and isinstance(value, list) else []


def outline(value):
    return value if isinstance(value, bool) else [(name, outline(child)) for name, child in children(value)]


def keys(value, path=(), section=None):
    """Each key, with its value and the outline of its section, whose switches decide whether it is read."""
    for name, child in children(value):
        here = (*path, name)
        is_holder = len(here) < 3 or here[2:] in (("addons",), ("network",), ("interface",))
        inner = section or (None if is_holder else json.dumps(outline(child)))
        yield here, child, inner
        yield from keys(child, here, inner)


def case(pillar, path=(), letter=None):
    """A pillar with one change, cut down so that Salt compiles only the formula that reads the key."""
    version = re.search(r":v([\d.]+)", pillar["kubernetes"]["common"]["hyperkube"]["image"])[1]
    if path and path[:2] not in (("linux",), ("linux", "system")):
        pillar = {"linux": {"system": pillar["linux"]["system"]}, path[0]: pillar[path[0]]}
    pillar = copy.deepcopy(pillar)
    if path:
        holder = functools.reduce(lambda value, step: value[step], path[:-1], pillar)
        if letter == "r":
            del holder[path[-1]]
        else:
            holder[path[-1]] = not holder[path[-1]] if letter == "f" else VALUES[letter]
    return json.dumps({"pillar": pillar, "kubernetes_version": version})


def ask_salt(cases):
    sources = ["--salt-src", os.environ["SALT_SRC"], "--formulas", os.environ["FORMULAS"]]
    given = "{" + ",".join(f'"{index}":{text}' for index, text in enumerate(cases)) + "}"
    command = ["unshare", "-n", SHARED / "tools/salt-render", *sources, "-"]
    answer = subprocess.run(command, input=given.encode(), check=True, stdout=subprocess.PIPE).stdout
    return [result["errors"] for result in json.loads(answer).values()]


def main():
    variants = yaml.safe_load((DATA / "variants.yml").read_text())
    chosen = sys.argv[1:] or variants
    seen, trials, pillars = set(), [], {}
    for name, variant in variants.items():
        pillars[name] = pillar_of(variant)
        for path, value, section in keys(pillars[name]):
            # Only the Kubernetes formula treats control and compute nodes differently.
            mark = (path, section, path[0] == "kubernetes" and variant.get("node"))
            is_asked = any(f"{':'.join(map(str, path))}:".startswith(f"{start}:") for start in variant.get("again", []))
            if name in chosen and (is_asked or mark not in seen):
                trials += [(name, path, letter) for letter in CHANGES[type(value)]]
            seen.add(mark)
    print(f"{len(trials)} cases", file=sys.stderr)

    errors = ask_salt([case(pillars[name]) for name in chosen] + [case(pillars[name], *rest) for name, *rest in trials])
    verdicts = {name: {} for name in chosen if not errors[list(chosen).index(name)]}
    for (name, path, letter), said in zip(trials, errors[len(chosen) :]):
        if name in verdicts:
            letters = verdicts[name].setdefault(":".join(map(str, path[:-1])), {})
            letters[path[-1]] = letters.get(path[-1], "") + (letter.upper() if said else letter)
            if said:
                print(name, ":".join(map(str, path)), letter, said[0])

    file = DATA / "verdicts.json"
    record = json.loads(file.read_text()) if file.exists() else {}
    for name, holders in verdicts.items():
        record[name] = {holder: " ".join(f"{key}={found}" for key, found in each.items()) for holder, each in holders.items()}
    file.write_text(json.dumps({name: record[name] for name in variants if name in record}, indent=2) + "\n")
    refused = [f"Salt refuses {name} unchanged: {said}" for name, said in zip(chosen, errors) if said]
    sys.exit("\n".join(refused) or None)


main()
