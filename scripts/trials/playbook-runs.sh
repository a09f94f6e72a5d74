#!/bin/bash
# Runs the exported playbook, over SSH and sudo, against machines that are namespaces: see docs/trials.md.
# usage (as root, on Debian): JUDGES=DIR scripts/trials/playbook-runs.sh
source "$(dirname "$0")/machines/playbooks.sh"

text='{{ 7 * 7 }} $(touch /tmp/x) "quoted"'
password='s3cret "pass" \1 word'
settings=model/classes/cluster/lab/kubernetes/init.yml
cluster_model new model --name lab --domain lab --target kubeadm --control 3 --compute 2 --layout two-nic --kubernetes-version "$version"
mv model/nodes/cmp02.lab.yml .
# The network engine's chart is out of reach here, so one of the trial's own takes its place.
for class in $(find model/classes -name '*.yml'); do edit "$class" kubeadm:charts '' kubeadm:manifests ''; done
edit $settings \
  kubeadm:charts "{note: {repository: 'http://10.99.0.1/charts', chart: note, version: 1.0.0, namespace: notes, values: {text: '$text'}}}" \
  kubeadm:manifests "{own: [{apiVersion: v1, kind: ConfigMap, metadata: {name: own, namespace: notes}, data: {a: b}}]}" \
  kubeadm:runtime:registries '{registry.lab: {username: robot$pull, passwordVariable: pull_password}}' \
  kubeadm:machine:packages '[nfs-common]'
edit model/nodes/cmp01.lab.yml kubeadm:machine:address 10.99.0.5 \
  kubeadm:node:labels "{rack: a, node-role.kubernetes.io/worker: ''}" \
  kubeadm:machine:admins '{alice: [ssh-ed25519 AAAA alice]}'
edit cmp02.lab.yml kubeadm:runtime:name docker kubeadm:kubelet:maxPods 50
cluster_model export model deploy
source "$machines/repositories.sh"
echo "pull_password: '$password'" >> overrides.yml

boot ctl01 10.10.0.11
boot ctl02 10.10.0.12
boot cmp01 10.99.0.5
expect 'with a control node silent, the run fails' not play site
expect '  and says so' said 'ctl03.lab did not answer'
expect '  and changes nothing' is "$(changed_hosts)" ''

boot ctl03 10.10.0.13
ip address add 10.20.0.12/32 dev control
expect 'with an address taken, the run fails' not play site
expect '  and says so' said '10.20.0.12 is taken by'
expect '  and changes nothing' is "$(changed_hosts)" ''
ip address delete 10.20.0.12/32 dev control

expect 'the first run succeeds' play site
expect '  four nodes have joined' is "$(node_names)" 'cmp01 ctl01 ctl02 ctl03'
expect '  only its owner can read the kubeconfig' is "$(stat -c %a deploy/kubeconfig)" 600
expect '  the files are those exported' on ctl02 cmp /etc/haproxy/haproxy.cfg - < deploy/nodes/ctl02.lab/etc/haproxy/haproxy.cfg
expect '  no other netplan file is left' is "$(on cmp01 ls /etc/netplan)" 60-cluster-model.yaml
expect '  the packages are pinned' is "$(on cmp01 dpkg-query -Wf '${Version} ${db:Status-Want}' kubelet)" "$version-1.1 hold"
expect '  a role is set through the API' is "$(kubectl get nodes -l node-role.kubernetes.io/worker,rack=a -o name)" node/cmp01
expect "  a chart's value stays text" is "$(kubectl get -n notes configmap/note -o 'jsonpath={.data.text}')" "$text"
expect "  the registry's password arrives" on cmp01 grep -F "$(printf %s "robot\$pull:$password" | base64)" /var/lib/kubelet/config.json
tokens=$(on ctl01 kubeadm token list)
expect '  no join token is left' not grep -E ' (cmp|ctl)0. ' <<< "$tokens"
kubectl create secret generic own --namespace notes --from-literal a=b > /dev/null
stored=$(etcd kv/range "{\"key\": \"$(printf /registry/secrets/notes/own | base64)\"}" | sed 's/.*"value":"\([^"]*\)".*/\1/')
expect '  Secrets are encrypted at rest' grep -a '^k8s:enc:secretbox' <(base64 --decode <<< "$stored")
cluster_id=$(kubectl get namespace kube-system -o 'jsonpath={.metadata.uid}')
key=$(on ctl01 sed -n 's/.*secret: "\(.*\)"/\1/p' /etc/kubernetes/apiserver/encryption.yaml)

expect 'the second run succeeds' play site
expect '  and changes nothing' is "$(changed_hosts)" ''

mv cmp02.lab.yml model/nodes/
boot cmp02 10.10.0.22
expect 'a run with a node added succeeds' play site
expect '  it changes only that node' is "$(changed_hosts)" cmp02
expect '  which has joined' is "$(node_names)" 'cmp01 cmp02 ctl01 ctl02 ctl03'
expect "  with its own kubelet's settings" on cmp02 grep 'maxPods: 50' /var/lib/kubelet/config.yaml

power_off ctl01
boot ctl01 10.10.0.11
ssh-keygen -q -f known-hosts -R ctl01.lab &> /dev/null
edit model/nodes/cmp01.lab.yml kubeadm:machine:admins ''
sed 's/ctl03/ctl04/; s/\.0\.13/.0.14/' model/nodes/ctl03.lab.yml > model/nodes/ctl04.lab.yml
edit $settings kubeadm:endpoint:members:ctl04 10.20.0.14
boot ctl04 10.10.0.14
expect 'a run with the first control node reinstalled, and a fourth added, succeeds' play site
expect '  the balancers know the fourth' on ctl02 grep 'server ctl04' /etc/haproxy/haproxy.cfg
expect '  in the same cluster' is "$(on ctl01 kubectl --kubeconfig /etc/kubernetes/admin.conf --server https://10.20.0.11:6443 \
  get namespace kube-system -o 'jsonpath={.metadata.uid}')" "$cluster_id"
expect '  with the same key' on ctl01 grep -F "$key" /etc/kubernetes/apiserver/encryption.yaml
expect '  and four members in etcd' is "$(etcd cluster/member/list {} | grep -o 'ctl0.\|isLearner' | sort | xargs)" 'ctl01 ctl02 ctl03 ctl04'
expect "  a key that left the model has left the machine" not on cmp01 test -e /etc/ssh/cluster-admins/ubuntu

before=$(on cmp02 cat /etc/netplan/60-cluster-model.yaml)
edit model/nodes/cmp02.lab.yml linux:network:interface '{ens3: {name: ens4}, ens4: {name: ens3}}'
expect 'a run that crosses two cards fails' not play site --limit ctl01.lab,cmp02.lab
expect '  and says so' said 'cut the machine off'
expect '  the machine answers again' eventually timeout 2 bash -c '< /dev/tcp/10.10.0.22/22'
expect '  with its old configuration' is "$(on cmp02 cat /etc/netplan/60-cluster-model.yaml)" "$before"

ca_key=$(on ctl01 sed -n 2p /etc/kubernetes/pki/ca.key)
client_key=$(sed -n 's/.*client-key-data: \(.\{120\}\).*/\1/p' deploy/kubeconfig)
expect 'no log holds a key or a password' not grep -F -e "$key" -e "$ca_key" -e "$client_key" -e s3cret all-runs.log
expect 'no log holds a token' not grep -E '\b[a-z0-9]{6}\.[a-z0-9]{16}\b' all-runs.log
echo "playbook-runs: $(held) of $(held) hold, in $(grep -c '^PLAY RECAP' all-runs.log) runs against 6 machines"
