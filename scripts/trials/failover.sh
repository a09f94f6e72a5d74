#!/bin/bash
# Three control nodes run the exported HAProxy and keepalived files before real API servers. The virtual
# address must answer after its holder loses its API server, its HAProxy, or its power.
# usage (as root, on Debian): JUDGES=DIR scripts/trials/failover.sh
source "$(dirname "$0")/machines/lab.sh"
nodes=(ctl01 ctl02 ctl03)
cluster_model new model --name lab --domain lab --target kubeadm --control 3 --compute 0 --layout two-nic --kubernetes-version "$version"
cluster_model export model deploy

kubectl() { HOME=$lab "$JUDGES/kubernetes/bin/kubectl" --kubeconfig kubeconfig --request-timeout 2s "$@"; }
holders() { for name in "${nodes[@]}"; do if holds_virtual_address "$name"; then echo "$name"; fi; done; }
has_one_holder() { [ "$(holders | wc -l)" = 1 ]; }
answers() { kubectl get --raw /api/v1/namespaces/kube-system; }
is_ready() { kubectl --server "https://10.20.0.1${1#ctl0}:6443" get --raw /readyz; }

# Each node gets its control plane from kubeadm's phases, with the first one's settings and authorities.
peers=ctl01=https://10.20.0.11:2380,ctl02=https://10.20.0.12:2380,ctl03=https://10.20.0.13:2380
key=$(head -c 32 /dev/urandom | base64)
for name in "${nodes[@]}"; do
  boot "$name" "10.10.0.1${name#ctl0}"
  tar -C "deploy/nodes/$name.lab" --no-recursion -c $(cd "deploy/nodes/$name.lab" && find . -type f) | on "$name" tar -xC /
  sed "s/ctl01/$name/; s/10\.20\.0\.11/10.20.0.1${name#ctl0}/" deploy/nodes/ctl01.lab/etc/kubernetes/kubeadm.yaml |
    on "$name" tee /etc/kubernetes/kubeadm.yaml > /dev/null
  [ "$name" = ctl01 ] || on ctl01 bash -c 'tar -cP /etc/kubernetes/pki/{ca,sa,front-proxy-ca,etcd/ca}.*' | on "$name" tar -xP
  on "$name" bash -e &>> run.log <<END || fail "$name could not be set up"
hostname $name
/opt/stand-ins/netplan apply
chmod +x /etc/keepalived/check-haproxy
echo '{apiVersion: apiserver.config.k8s.io/v1, kind: EncryptionConfiguration, resources: [{resources: [secrets],
  providers: [{secretbox: {keys: [{name: first, secret: "$key"}]}}]}]}' | sed '1s/^/---\n/' > /etc/kubernetes/apiserver/encryption.yaml
for phase in 'certs all' 'kubeconfig super-admin' 'etcd local' 'control-plane apiserver'; do
  /opt/stand-ins/kubeadm $version init phase \$phase --config /etc/kubernetes/kubeadm.yaml
done
sed -i 's|--initial-cluster=.*|--initial-cluster=$peers|' /etc/kubernetes/manifests/etcd.yaml
printf '#!/bin/sh\nexec /opt/stand-ins/static-pods $version\n' | install /dev/stdin /usr/local/sbin/kubelet
for program in haproxy keepalived; do
  printf '#!/bin/sh\nexec /opt/stand-ins/debian-program sbin/%s "\$@"\n' \$program | install /dev/stdin /usr/local/sbin/\$program
done
END
done
for name in "${nodes[@]}"; do for unit in kubelet haproxy keepalived; do on "$name" systemctl start $unit; done; done
on ctl01 cat /etc/kubernetes/super-admin.conf > kubeconfig

settle() { for name in "${nodes[@]}"; do eventually is_ready "$name" || return; done && eventually has_one_holder && eventually answers; }
gaps=()
# survives WHAT COMMAND...: the command is given the holder's name.
survives() {
  holder=$(holders)
  "${@:2}" "$holder"
  local start=${EPOCHREALTIME/./}
  expect "the virtual address answers after its holder loses its $1" eventually answers
  gaps+=("$1 $(((${EPOCHREALTIME/./} - start) / 1000)) ms")
}
stop_api_server() {
  on "$1" bash -c 'mv /etc/kubernetes/manifests/kube-apiserver.yaml /tmp && for each in /proc/[0-9]*; do
    if [ "$(cat $each/comm 2> /dev/null)" = kube-apiserver ]; then kill -KILL ${each#/proc/}; fi; done'
}
stop_haproxy() { on "$1" systemctl stop haproxy; }

expect 'one node holds the virtual address, and it answers' settle
survives 'API server' stop_api_server
expect '  and stays where it is' is "$(holders)" "$holder"
on "$holder" mv /tmp/kube-apiserver.yaml /etc/kubernetes/manifests/
expect '  and the API server comes back' settle

survives HAProxy stop_haproxy
expect '  on another node' not holds_virtual_address "$holder"
next=$(holders)
on "$holder" systemctl start haproxy
sleep 10
expect '  where it stays when HAProxy is back' is "$(holders)" "$next"

survives power power_off
expect '  and the cluster takes a write' eventually kubectl create namespace after
echo "failover: $(held) of $(held) hold; the first answer came after losing: $(IFS=, && echo "${gaps[*]}" | sed 's/,/, /g')"
