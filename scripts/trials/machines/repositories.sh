# Serves signed apt repositories, Helm and a chart from the trial's own address. The packages have the
# real ones' names and versions, and hold only what leads to the real programs or to their stand-ins.
setting() { sed -n "s/^$1: \"\?\([^\"]*\)\"\?/\1/p" deploy/settings.yml; }

# package FOLDER NAME VERSION [PROGRAM COMMAND]
package() {
  rm -rf package
  mkdir -p package/DEBIAN "www/$1"
  printf 'Package: %s\nVersion: %s\nArchitecture: all\nMaintainer: trial\nDescription: trial\n' "$2" "$3" > package/DEBIAN/control
  [ $# = 3 ] || printf '#!/bin/sh\nexec %s "$@"\n' "$5" | install -D /dev/stdin "package$4"
  dpkg-deb --build package "www/$1" > /dev/null
}

# index FOLDER RELEASE_FOLDER PACKAGES_FILE
index() {
  mkdir -p "$(dirname "www/$1/$2/$3")"
  (cd "www/$1" && dpkg-scanpackages --multiversion . > "$2/$3" 2> /dev/null && cd "$2" &&
    printf 'Date: %s\nComponents: stable\nSHA256:\n %s %s %s\n' "$(date -Ru)" "$(sha256sum < "$3" | cut -c-64)" "$(stat -c%s "$3")" "$3" |
    gpg --quiet --clearsign > InRelease)
}

export GNUPGHOME=$lab/gnupg
mkdir -m 700 "$GNUPGHOME"
gpg --quiet --batch --passphrase '' --quick-generate-key trial ed25519 2> /dev/null

package base netplan.io 1 /usr/sbin/netplan /opt/stand-ins/netplan
package base systemd-resolved 1 /usr/bin/resolvectl true
for name in nfs-common gpg procps; do package base $name 1; done
for name in haproxy keepalived; do package base $name 1 /usr/sbin/$name "/opt/stand-ins/debian-program sbin/$name"; done
(cd www/base && dpkg-scanpackages . > Packages 2> /dev/null)
# Each has a newer version too, which must not be installed.
for each in "$previous_version" "$version" "${version}0"; do
  package kubernetes kubeadm "$each-1.1" /usr/bin/kubeadm "/opt/stand-ins/kubeadm $each"
  package kubernetes kubectl "$each-1.1" /usr/bin/kubectl /opt/judges/kubernetes/bin/kubectl
  package kubernetes kubelet "$each-1.1" /usr/bin/kubelet "/opt/stand-ins/static-pods $each"
done
for each in "$(setting containerd_version)" 99; do package docker containerd.io "$each-1~trial"; done
for name in docker-ce docker-ce-cli; do package docker $name "$(setting docker_version)-1~trial"; done
index kubernetes . Packages
index docker "dists/$(. /etc/os-release && echo "$VERSION_CODENAME")" "stable/binary-$(dpkg --print-architecture)/Packages"
gpg --armor --export | tee www/kubernetes/Release.key > www/docker/gpg

mkdir -p archives/{linux,cri-dockerd} chart/templates www/charts
cp "$(command -v helm)" archives/linux/
cp /bin/true archives/cri-dockerd/cri-dockerd
tar -C archives -cf www/helm.tar linux
tar -C archives -czf www/cri-dockerd.tgz cri-dockerd
printf 'apiVersion: v2\nname: note\nversion: 1.0.0\n' > chart/Chart.yaml
printf '%s\n' 'apiVersion: v1' 'kind: ConfigMap' 'metadata: {name: note}' 'data:' '  text: {{ .Values.text | toJson }}' > chart/templates/note.yaml
HOME=$lab helm package chart --destination www/charts > /dev/null
HOME=$lab helm repo index www/charts

sum() { echo "{$(dpkg --print-architecture): '$(sha256sum < "$1" | cut -c-64)'}"; }
cat > overrides.yml <<END
kubernetes_repository: http://$(url_host 99 1)/kubernetes
docker_repository: http://$(url_host 99 1)/docker
helm_url: http://$(url_host 99 1)/helm.tar
helm_sha256: $(sum www/helm.tar)
cri_dockerd_url: http://$(url_host 99 1)/cri-dockerd.tgz
cri_dockerd_sha256: $(sum www/cri-dockerd.tgz)
network_rollback_seconds: 60
come_back_seconds: 120
END
/usr/bin/python3 -m http.server --bind "$(address 99 1)" --directory www 80 &> www.log &
