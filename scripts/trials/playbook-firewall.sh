#!/bin/bash
# Runs the exported playbook on machines that reach only mirrors with a private CA, through a proxy that asks for
# a password. Each has its own HAProxy on the loopback. See docs/firewall.md.
# usage (as root, on Debian): JUDGES=DIR scripts/trials/playbook-firewall.sh
source "$(dirname "$0")/machines/playbooks.sh"

password='s3cret "p@ss" /:~%41$x'
mirror=https://mirror.example
settings=model/classes/cluster/lab/kubernetes/init.yml
openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=mirror.example -addext subjectAltName=DNS:mirror.example \
  -keyout mirror.key -out mirror.crt 2> /dev/null
cluster_model new model --name lab --domain lab --control 1 --compute 1 --kubernetes-version "$version"
for class in $(find model/classes -name '*.yml'); do edit "$class" kubeadm:charts ''; done
edit $settings \
  kubeadm:endpoint:balancer loopback \
  kubeadm:charts "{note: {repository: 'https://charts.example', chart: note, version: 1.0.0, namespace: notes}}" \
  kubeadm:firewall:ca "\"$(sed -z 's/\n/\\n/g' mirror.crt)\"" \
  kubeadm:firewall:proxy "{url: 'http://10.99.0.1:3128', username: me@lab, passwordVariable: proxy_password, forMirrors: true}" \
  kubeadm:firewall:mirrors "{kubernetes: '$mirror/k8s', docker: '$mirror/d', downloads: '$mirror', charts: '$mirror/charts',
    system: ['deb [trusted=yes] $mirror/base ./']}" \
  kubeadm:signIn "{issuer: 'https://id.lab', groups: {staff: {clusterRoles: [view], namespaces: {blue: edit}}}}"
cluster_model export model deploy
source "$machines/repositories.sh"
mkdir -p www/k8s/core:/stable:/"v${version%.*}" www/d/linux
ln -s "$lab/www/kubernetes" www/k8s/core:/stable:/"v${version%.*}"/deb
ln -s "$lab/www/docker" www/d/linux/debian
ln -s helm.tar "www/$(grep -m 1 "helm.*$(dpkg --print-architecture)" deploy/mirror/downloads.txt | xargs basename)"
sed -i '/_repository:\|_url:/d' overrides.yml
/usr/bin/python3 "$machines/../site/proxy.py" www "me@lab:$password" &> proxy.log &

boot ctl01 10.10.0.11
boot cmp01 10.10.0.21
expect "without the proxy's password, the run fails" not play site
expect '  and names the variable' said 'Set the Ansible variable proxy_password'
echo "proxy_password: '$password'" >> overrides.yml

expect 'with it, the run succeeds' play site
expect '  both nodes have joined, and the kubeconfig works from outside' is "$(node_names)" 'cmp01 ctl01'
expect '  the compute node reaches the API on its loopback' on cmp01 grep -F https://127.0.0.1:8443 /etc/kubernetes/kubelet.conf
expect '  the chart came from the mirror' kubectl get --namespace notes configmap/note
expect "  the machines' own sources were not asked" not grep GET www.log
expect '  the group has its roles' kubectl get --namespace blue clusterrolebinding/sign-in:view rolebinding/sign-in:edit
expect '  no log holds the password' not grep s3cret all-runs.log
expect '  nor does the control plane' not on ctl01 grep -r s3cret /etc/kubernetes
expect '  and only root can read it' is "$(on cmp01 sh -c 'grep -rl s3cret /etc/apt /etc/cluster-model | xargs stat -c %a' | xargs)" '600 600'

edit $settings kubeadm:signIn:groups '{staff: {clusterRoles: [view]}}'
expect 'a run with a role removed succeeds' play site
expect '  it changes only the cluster' is "$(changed_hosts)" ctl01
expect '  and deletes that binding alone' is "$(kubectl get -A clusterrolebinding,rolebinding -l cluster-model/derived -o name | cut -d/ -f2)" sign-in:view

echo "playbook-firewall: $(held) checks hold"
