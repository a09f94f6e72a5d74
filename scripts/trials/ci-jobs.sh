#!/usr/bin/env bash
# Tries the jobs of docs/ci.md, and validates check's SARIF. It needs actionlint and jsonschema (conda-forge).
# usage: scripts/trials/ci-jobs.sh SCHEMA [MODEL]...
# SCHEMA is sarif-2.1/schema/sarif-schema-2.1.0.json of github.com/oasis-tcs/sarif-spec.
set -euo pipefail
project=$(realpath "$(dirname "$0")/../..")
schema=$(realpath "$1")
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cluster-model() { node "$project/dist/cli/cluster-model.js" "$@"; }
job() { awk -v wanted="$1" '/^```/ { inside = /yaml/ && ++count == wanted; next } inside' "$project/docs/ci.md"; }
commit() { git add --all && git -c user.name=Trial -c user.email=trial@example.com commit --quiet --message "$1"; }
validate() {
  cluster-model check "$1" --format sarif > "$work/log.sarif" || [ $? = 1 ]
  PYTHONWARNINGS=ignore jsonschema --instance "$work/log.sarif" "$schema"
}

job 1 | actionlint -
for model in "$@"; do validate "$model"; done

cluster-model new "$work/model" --name demo
cd "$work/model"
validate .
git init --quiet
commit 'Make the cluster'
sed -i 's/^\( *\)mergeDefaultEvictionSettings: true/&\n\1maxPods: 50\n\1maxPods: 60/' classes/cluster/demo/kubernetes/init.yml
commit 'Set a key twice'
validate .

export RUNNER_TEMP=$work CI_MERGE_REQUEST_DIFF_BASE_SHA=HEAD^
{ job 1 && job 2; } | grep --only-matching 'cluster-model .*' > "$work/commands"
while read -r command; do eval "$command" || [ $? = 1 ]; done < "$work/commands" > "$work/output"
grep --quiet '^+maxPods: 60' "$work/change.md"
grep --quiet 'The kubelet restarts' change.txt
grep --quiet '^::.* file=classes/cluster/demo/kubernetes/init.yml,.*title=duplicate-key::' "$work/output"
echo 'The jobs and the SARIF hold.'
