# The steps of lifecycle.sh, in their order. Each but the first needs only a healthy cluster.
settings=model/classes/cluster/lab/kubernetes/init.yml
controls=(ctl01 ctl02 ctl03)
secret='written at the start'
passphrase='c0rrect "horse" {{ battery }} $taple'

boot_fresh() {
  boot "$1" "$([ "$1" = cmp01 ] && address 10 21 || address 10 "1${1#ctl0}")"
  [ ! -e known-hosts ] || ssh-keygen -q -f known-hosts -R "$1.lab" &> /dev/null
}
ask() { kubectl --server "https://$(url_host 20 "1${1#ctl0}"):6443" --request-timeout 10s "${@:2}"; }
reads_secret() { is "$(ask "$1" get secret first --output 'jsonpath={.data.text}' | base64 --decode)" "$secret"; }
secret_is_there() { for name in "${controls[@]}"; do expect "  $name reads the Secret" eventually reads_secret "$name"; done; }
members() { etcd cluster/member/list {} | grep -o 'ctl0.\|isLearner' | sort | xargs; }
config_map() { kubectl --namespace kube-system get configmap "$1" --output 'jsonpath={.data}'; }
has() { grep -F -- "$1" <<< "$2"; }
of_node() { kubectl get node "$1" --output "jsonpath=$2"; }
is_not_ready() { [ "$(of_node "$1" '{.status.conditions[?(@.type=="Ready")].status}')" = Unknown ]; }
processes() { for name in "${controls[@]}"; do on "$name" cat "/run/pods/$1" | cut -d ' ' -f 1; done; }
all_differ() { paste <(echo "$1") <(echo "$2") | awk '$1 == $2 { exit 1 }'; }
runs_with() { on "$1" sh -c "grep -aF -- '$2' /proc/\$(cut -d ' ' -f 1 /run/pods/kube-apiserver)/cmdline"; }
served_certificate() { openssl s_client -connect "$(url_host 20 "1${1#ctl0}"):6443" < /dev/null 2> /dev/null | openssl x509 -noout "${@:2}"; }
started() { on "$1" grep -cx "$2" /var/log/started; }
with_passphrase() { play "$@" -e @passphrase.yml; }
last_backup() { ls -t "$lab"/cluster-backups/lab/* | head -n 1; }
note_keys() {
  on ctl01 sed -n 's/.*secret: "\(.*\)"/\1/p' /etc/kubernetes/apiserver/encryption.yaml
  on ctl01 sed -n 2p /etc/kubernetes/pki/ca.key
  sed -n 's/.*client-key-data: \(.\{120\}\).*/\1/p' deploy/kubeconfig
} >> secrets.txt

# set_up VERSION
set_up() {
  cluster_model new model --name lab --domain lab --target kubeadm --control ${#controls[@]} --compute 1 --layout two-nic --ip-families "$IP_FAMILY" --kubernetes-version "$1"
  for class in $(find model/classes -name '*.yml'); do edit "$class" kubeadm:charts '' kubeadm:manifests ''; done
  edit model/nodes/cmp01.lab.yml kubeadm:node:labels '{rack: a}' kubeadm:node:taints '[old=yes:NoSchedule]'
  cluster_model export model deploy
  source "$machines/repositories.sh"
  echo "backup_passphrase: !unsafe '$passphrase'" > passphrase.yml
  printf '%s\n' c0rrect "$secret" > secrets.txt
  for name in "${controls[@]}" cmp01; do boot_fresh "$name"; done
}

build() {
  [ -d model ] || set_up "$previous_version"
  expect 'a check of empty machines succeeds' play site --check
  expect '  and installs nothing' not on ctl01 test -e /usr/bin/kubeadm
  expect "site.yml builds a cluster of $previous_version" play site
  expect '  and says how long the certificates last' said 'The certificates last 364 more days'
  kubectl create secret generic first --from-literal "text=$secret" > /dev/null
  note_keys
  secret_is_there
  expect 'a second run succeeds' play site
  expect '  and changes nothing' is "$(changed_hosts)" ''
}

change_flag() {
  local etcd=$(processes etcd) kubelet=$(started ctl02 kubelet)
  edit $settings kubeadm:cluster:apiServer '{extraArgs: {event-ttl: 2h}, certSANs: [api.lab]}'
  expect 'a check of a changed API server flag succeeds' play site --check
  expect '  and shows it' said '+                "name": "event-ttl"'
  expect '  and does not apply it' not has event-ttl "$(config_map kubeadm-config)"
  expect 'site.yml applies it' play site
  for name in "${controls[@]}"; do expect "  $name runs with it" runs_with "$name" --event-ttl=2h; done
  expect "  kubeadm's ConfigMap has it" has event-ttl "$(config_map kubeadm-config)"
  expect '  the certificate has its new name' has api.lab "$(served_certificate ctl02 -ext subjectAltName)"
  expect '  etcd and the kubelet ran on' is "$(processes etcd) $(started ctl02 kubelet)" "$etcd $kubelet"
  expect '  no other static pod was replaced' not grep -E 'Component ."(etcd|kube-scheduler|kube-controller-manager)." upgraded' run.log
  expect '  the compute node was left alone' is "$(changed_hosts)" 'ctl01 ctl02 ctl03'
  secret_is_there
}

change_kubelet() {
  local api=$(processes kube-apiserver) kubelet=$(started ctl02 kubelet)
  edit $settings kubeadm:kubelet:maxPods 90 kubeadm:proxy:mode nftables
  edit model/nodes/cmp01.lab.yml kubeadm:kubelet:maxPods 50 kubeadm:node:kubeletExtraArgs '{v: 3}' \
    kubeadm:node:labels '{row: b}' kubeadm:node:taints '[new:NoSchedule]'
  expect "site.yml applies the kubelet's and kube-proxy's settings, labels and taints" play site
  expect "  the kubelet's ConfigMap has them" has 'maxPods: 90' "$(config_map kubelet-config)"
  expect "  kube-proxy's has them" has 'mode: nftables' "$(config_map kube-proxy)"
  expect '  a control node has them' on ctl02 grep 'maxPods: 90' /var/lib/kubelet/config.yaml
  expect '  and has restarted its kubelet once' is "$(started ctl02 kubelet)" $((kubelet + 1))
  expect '  the compute node has its own' on cmp01 grep 'maxPods: 50' /var/lib/kubelet/config.yaml
  expect '  and its flag' on cmp01 grep -- --v=3 /var/lib/kubelet/kubeadm-flags.env
  expect '  and only the new label and taint' is "$(of_node cmp01 '{.metadata.labels.rack}{.metadata.labels.row} {.spec.taints[*].key}')" 'b new'
  expect '  the API servers ran on' is "$(processes kube-apiserver)" "$api"
}

change_etcd() {
  local api=$(processes kube-apiserver) etcd=$(processes etcd)
  edit $settings kubeadm:podSecurity:enforce restricted kubeadm:cluster:etcd '{local: {extraArgs: {snapshot-count: 9000}}}'
  expect "site.yml applies Pod Security's level and a flag of etcd" play site
  expect '  the API servers have restarted' all_differ "$(processes kube-apiserver)" "$api"
  expect '  and so has etcd' all_differ "$(processes etcd)" "$etcd"
  expect '  with all its members' is "$(members)" "${controls[*]}"
  secret_is_there
}

bad_change() {
  local others=$(processes kube-apiserver | tail -n 2)
  edit $settings kubeadm:cluster:apiServer:extraArgs:token-auth-file /not/there
  expect 'with a flag that the API server dies of, site.yml fails' not play site -e come_back_seconds=45
  expect '  and has not touched the other control nodes' is "$(processes kube-apiserver | tail -n 2)" "$others"
  secret_is_there
  edit $settings kubeadm:cluster:apiServer:extraArgs:token-auth-file ''
  expect 'without the flag it succeeds' play site
  expect "  and kubeadm's ConfigMap has lost it" not has token-auth-file "$(config_map kubeadm-config)"
}

refuse() {
  cp $settings settings.before
  edit $settings kubeadm:cluster:networking:serviceSubnet 10.253.0.0/16
  expect 'with another service range, site.yml fails' not play site
  expect '  and says so' said 'The service range cannot change on a running cluster'
  expect '  and changes nothing' is "$(changed_hosts)" ''
  cp settings.before $settings
  edit $settings kubeadm:cluster:kubernetesVersion v1.37.0
  expect 'upgrade.yml refuses to skip a minor version' not with_passphrase upgrade
  expect '  and says so' said 'neither skipped nor lowered'
  cp settings.before $settings
  expect 'backup.yml refuses a folder in the model' not with_passphrase backup -e "backup_folder=$lab/model/saved"
  expect '  and says so' said 'A backup must not lie in'
  expect 'remove.yml fails without a confirmation' not play remove -e node=ctl03
  expect '  and changes nothing' is "$(changed_hosts) $(members)" " ${controls[*]}"
}

upgrade() {
  edit $settings kubeadm:cluster:kubernetesVersion "v$version"
  expect 'with the next version, site.yml fails' not play site
  expect '  and says so' said 'Run upgrade.yml'
  expect 'a check of the upgrade succeeds' with_passphrase upgrade --check
  expect '  and installs nothing' is "$(on ctl01 kubeadm version --output short)" "v$previous_version"
  kubectl cordon ctl03 > /dev/null
  expect "upgrade.yml takes the cluster to $version" with_passphrase upgrade
  expect '  after a backup' has "Z-v$previous_version" "$(last_backup)"
  for name in "${controls[@]}"; do expect "  $name serves it" has "v$version" "$(ask "$name" get --raw /version)"; done
  expect '  every node reports it' is "$(kubectl get nodes --output 'jsonpath={.items[*].status.nodeInfo.kubeletVersion}' | xargs -n 1 | uniq)" "v$version"
  expect '  and so does kube-proxy' has "v$version" "$(kubectl --namespace kube-system get daemonset kube-proxy --output wide)"
  expect '  the compute node was drained' said 'node/cmp01 drained'
  expect '  only the node that was cordoned before is so now' is "$(kubectl get nodes --field-selector spec.unschedulable=true --output name)" node/ctl03
  expect '  the earlier changes are kept' runs_with ctl03 --event-ttl=2h
  expect "  and so are a node's own" on cmp01 grep 'maxPods: 50' /var/lib/kubelet/config.yaml
  kubectl uncordon ctl03 > /dev/null
  secret_is_there
  expect 'site.yml then succeeds' play site
  expect '  and changes nothing' is "$(changed_hosts)" ''
}

replace() {
  power_off ctl01
  edit $settings kubeadm:cluster:scheduler '{extraArgs: {v: 1}}'
  expect 'with the first control node dead, site.yml fails' not play site
  expect '  and restarts no other' said 'ctl01 is not serving, so ctl02 is left alone'
  expect 'remove.yml refuses a second one' not play remove -e node=ctl02 -e confirm=ctl02
  expect '  and says so' said 'etcd would lose its quorum'
  eventually ask ctl02 get --raw /readyz
  eventually is_not_ready ctl01
  expect 'a check of removing the dead one succeeds' play remove -e node=ctl01 --check
  expect '  and removes nothing' is "$(members)" "${controls[*]}"
  expect 'remove.yml removes the dead one' play remove -e node=ctl01 -e confirm=ctl01
  expect '  from etcd' is "$(members)" 'ctl02 ctl03'
  expect '  and from the Nodes' is "$(node_names)" 'cmp01 ctl02 ctl03'
  boot_fresh ctl01
  expect 'site.yml joins a reinstalled machine under its name' play site
  expect '  to etcd' is "$(members)" "${controls[*]}"
  secret_is_there
}

remove_alive() {
  expect 'remove.yml removes a control node that is alive' play remove -e node=ctl03.lab -e confirm=ctl03.lab
  expect '  from etcd and the Nodes' is "$(members), $(node_names)" 'ctl01 ctl02, cmp01 ctl01 ctl02'
  expect '  and leaves no key or data on it' is "$(on ctl03 find /etc/kubernetes /var/lib -name '*.key' -o -name db -o -name encryption.yaml)" ''
  expect 'site.yml joins it again' play site
  expect '  to etcd and the Nodes' is "$(members), $(node_names)" "${controls[*]}, cmp01 ${controls[*]}"
  secret_is_there
}

renew() {
  for name in "${controls[@]}"; do
    on "$name" sh -c "sed 's/\"ClusterConfiguration\"/&, \"certificateValidityPeriod\": \"1s\"/' /var/lib/cluster-model/control-plane.yaml > /tmp/brief &&
      kubeadm certs renew all --config /tmp/brief" > /dev/null
  done
  expect 'with certificates that have expired, kubectl fails' eventually not node_names
  local serial=$(served_certificate ctl03 -serial) etcd=$(processes etcd) manager=$(processes kube-controller-manager) own=$(md5sum deploy/kubeconfig)
  expect 'a check of the renewal succeeds' play renew --check
  expect '  and says that they have' said 'The certificates EXPIRED'
  expect '  and renews nothing' is "$(served_certificate ctl03 -serial)" "$serial"
  expect 'renew.yml succeeds' play renew
  expect '  an API server serves a new certificate' test "$(served_certificate ctl03 -serial)" != "$serial"
  expect '  etcd has restarted' all_differ "$(processes etcd)" "$etcd"
  expect '  and so have the controller managers' all_differ "$(processes kube-controller-manager)" "$manager"
  expect '  the kubeconfig is new' test "$(md5sum deploy/kubeconfig)" != "$own"
  note_keys
  secret_is_there
}

restore() {
  expect 'backup.yml succeeds' with_passphrase backup
  local backup=$(last_backup)
  expect '  the file is encrypted' has 'AES256' "$(gpg --batch --pinentry-mode cancel --list-packets "$backup" 2>&1)"
  expect '  nothing of it is left on the node' is "$(on ctl01 find /var/lib/cluster-model /var/tmp -name 'backup*')" ''
  kubectl create configmap later > /dev/null
  expect 'with a wrong passphrase, restore.yml fails' not play restore -e "backup=$backup" -e backup_passphrase=wrong -e confirm=lab
  expect '  and says so' said 'The passphrase is wrong'
  expect '  and the cluster runs on' kubectl get configmap later

  for name in "${controls[@]}" cmp01; do power_off "$name" && boot_fresh "$name"; done
  expect 'a check of the restore succeeds' with_passphrase restore -e "backup=$backup" --check
  expect 'restore.yml builds the cluster on empty machines' with_passphrase restore -e "backup=$backup"
  expect '  with all members and Nodes' is "$(members), $(node_names)" "${controls[*]}, cmp01 ${controls[*]}"
  expect '  without what came after the backup' is "$(kubectl get configmap later --ignore-not-found)" ''
  secret_is_there
}

# In place of all the above: one control node, which each node reaches through its own HAProxy.
lone() {
  controls=(ctl01)
  [ -d model ] || set_up "$version"
  edit $settings kubeadm:endpoint:balancer loopback kubeadm:runtime:registries '{registry.lab: {username: robot, passwordVariable: pull_password}}'
  echo 'pull_password: s3cret' >> overrides.yml
  echo s3cret >> secrets.txt
  expect 'site.yml builds a cluster with one control node' play site
  kubectl create secret generic first --from-literal "text=$secret" > /dev/null
  note_keys
}

lone_mend() {
  controls=(ctl01)
  edit $settings kubeadm:audit:rules '[{level: Nonesuch}]'
  expect 'with an audit policy that the API server dies of, site.yml fails' not play site -e come_back_seconds=20
  expect '  and says so' said 'has not come back on ctl01'
  edit $settings kubeadm:audit ''
  sed -i s/s3cret/s3cret-2/ overrides.yml
  expect 'without it, and with a new password, site.yml succeeds' play site
  expect '  the password has arrived' on cmp01 grep "$(printf robot:s3cret-2 | base64)" /var/lib/kubelet/config.json
  secret_is_there
}

lone_restore() {
  controls=(ctl01)
  expect 'backup.yml succeeds' with_passphrase backup
  kubectl delete secret first > /dev/null
  expect 'over a running cluster, restore.yml fails without a confirmation' not with_passphrase restore -e "backup=$(last_backup)"
  expect '  and the cluster runs on' node_names
  local kubelet=$(started cmp01 kubelet)
  expect 'with one it succeeds' with_passphrase restore -e "backup=$(last_backup)" -e confirm=lab
  expect '  the old data is set aside' on ctl01 sh -c 'ls /var/lib/cluster-model/before-reset/*/member/snap/db'
  expect '  the compute node stays, and restarts its kubelet' is "$(node_names) $(started cmp01 kubelet)" "cmp01 ctl01 $((kubelet + 1))"
  secret_is_there
  expect 'remove.yml removes the compute node' play remove -e node=cmp01 -e confirm=cmp01
  expect '  from the Nodes, and takes its password' is "$(node_names) $(on cmp01 ls /var/lib/kubelet)" 'ctl01 '
}

# In place of `build`: the proxy does not answer, so all must come directly from a mirror that has no name.
mirrored() {
  set_up "$version"
  edit $settings kubeadm:firewall "{proxy: {url: 'http://$(url_host 10 1):3128'}, mirrors: {system: ['deb [trusted=yes] http://$(url_host 99 1)/base ./']}}"
  expect "site.yml builds a cluster on $IP_FAMILY, past a proxy" play site
  expect '  with all members and Nodes' is "$(members), $(node_names)" "${controls[*]}, cmp01 ${controls[*]}"
  kubectl create secret generic first --from-literal "text=$secret" > /dev/null
  note_keys
  secret_is_there
  expect 'a second run succeeds' play site
  expect '  and changes nothing' is "$(changed_hosts)" ''
}

no_leak() {
  expect 'no log, model or export holds a key or the passphrase' not grep -rF --file secrets.txt --exclude kubeconfig all-runs.log model deploy
  expect 'no log holds a token' not grep -E '\b[a-z0-9]{6}\.[a-z0-9]{16}\b' all-runs.log
}
