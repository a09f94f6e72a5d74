#!/bin/bash
# Has ansible-lint judge an exported folder, by its strictest profile.
# usage: scripts/trials/playbook-lint.sh, with ansible-lint on the PATH or in JUDGES/ansible/bin
set -euo pipefail
command=$(cd "$(dirname "$0")/../.." && pwd)/dist/cli/cluster-model.js
PATH=${JUDGES:+$JUDGES/ansible/bin:}$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
node "$command" new "$scratch/model" --name demo --target kubeadm > /dev/null
node "$command" export "$scratch/model" "$scratch/deploy" > /dev/null
cd "$scratch/deploy"
export HOME=$scratch ANSIBLE_INVENTORY=inventory.yml
ansible-lint --offline --nocolor --strict --profile production $(ls *.yml | grep -v inventory) tasks
echo "playbook-lint: no finding in $(cat $(ls *.yml | grep -v inventory) tasks/* | wc -l) lines"
