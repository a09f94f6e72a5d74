# What the trials of the playbooks share.
# ansible-playbook and helm must be on the PATH, or in JUDGES/ansible/bin and JUDGES/helm/bin.
source "$(dirname "${BASH_SOURCE[0]}")/lab.sh"
PATH=$JUDGES/ansible/bin:$JUDGES/helm/bin:$PATH
export HOME=$lab ANSIBLE_NOCOLOR=1 ANSIBLE_FORKS=6 LC_ALL=C.UTF-8
export ANSIBLE_SSH_ARGS="-F /dev/null -i $lab/key -o UserKnownHostsFile=$lab/known-hosts -o ControlMaster=auto -o ControlPersist=5m"

edit() { node "$machines/edit-model.mjs" "$@"; }
kubectl() { "$JUDGES/kubernetes/bin/kubectl" --kubeconfig deploy/kubeconfig "$@"; }
node_names() { kubectl get nodes --output 'jsonpath={.items[*].metadata.name}'; }
changed_hosts() { awk '/^[^ ]+ +: ok=/ && $4 != "changed=0" { sub(/\..*/, "", $1); print $1 }' run.log | xargs; }
said() { grep -qF "$1" run.log; }
etcd() {
  on ctl02 sh -c "cd /etc/kubernetes/pki/etcd && curl -s --cacert ca.crt --cert peer.crt --key peer.key https://localhost:2379/v3/$1 -d '$2'"
}
# play PLAYBOOK OPTION...: very verbosely, so that the logs show any secret that Ansible could show.
play() {
  cluster_model export model deploy
  local status=0
  ansible-playbook -vvv --diff -i deploy/inventory.yml "deploy/$1.yml" -e @overrides.yml "${@:2}" < /dev/null &> run.log || status=$?
  cat run.log >> all-runs.log
  return $status
}
