# The pillars whose keys scripts/trials/salt-keys.py changes. Each is that of a node of a new model,
# by default ctl01 with Calico on the bundled base, with `adds` merged in.
# A section that an earlier variant had, with the same keys and switches, is tried again only if `again` names it.
calico-control: {}
calico-compute: { node: cmp01 }
flannel-control: { engine: flannel }
flannel-compute: { engine: flannel, node: cmp01 }
opencontrail3-control: { engine: opencontrail3 }
opencontrail3-compute: { engine: opencontrail3, node: cmp01 }
opencontrail4-control: { engine: opencontrail4 }
opencontrail4-compute: { engine: opencontrail4, node: cmp01 }
bonded: { layout: bond-vlan, node: cmp01 }

add-ons:
  adds:
    kubernetes:
      common:
        logrotate: /var/log/kubernetes.log
        cloudprovider:
          enabled: true
          params: { auth_url: 'https://keystone.example:5000/v3', username: k8s, password: Wq81mfLp, tenant_name: k8s, subnet_id: a1 }
        containerd: { enabled: true }
        addons:
          alertmanager: { enabled: true, namespace: watch, image: 'prom/alertmanager:v0.15.2', bind: { port: 9093 }, dir: { data: /data } }
          dashboard: { enabled: true }
          externaldns: { enabled: true }
          fluentd:
            enabled: true
            replicas: 2
            aggregator:
              replicas: 2
              bind: { port: 24224 }
              config: { output: { elasticsearch: { host: logs.example } } }
              resources: { limits: { memory: 500Mi }, requests: { memory: 500Mi } }
          heapster_influxdb: { enabled: true, public_ip: 10.20.0.90 }
          helm: { enabled: true }
          ingress-nginx: { enabled: true }
          logging: {}
          metallb: { enabled: true, protocol: bgp, addresses: [10.20.0.192/28], peers: [{ peer-address: 10.20.0.1 }] }
          monitoring: {}
          netchecker: { enabled: true }
          prometheus:
            enabled: true
            server:
              replicas: 2
              bind: { port: 9090 }
              config: { data_dir: /data }
              resources: { limits: { memory: 500Mi }, requests: { memory: 500Mi } }
          storageclass:
            disk: { provisioner: aws-ebs, name: disk, default: false }
            ceph: { provisioner: rbd, name: ceph, default: true, user_key: Hx72kq, monitors: '10.20.0.80:6789', user_id: k8s, pool: k8s }
            share:
              provisioner: nfs
              spec: { name: share, capacity: { storage: 1Gi }, access_modes: [ReadWriteMany], nfs: { path: /srv, server: 10.20.0.81 } }
          telegraf:
            enabled: true
            image: 'telegraf:1.8'
            global_tags: { site: lab }
            agent: { debug: false }
            resources: { limits: { memory: 500Mi }, requests: { memory: 500Mi } }
          virtlet: { enabled: true }
      master:
        token: { logging: Lq82hfKs, monitoring: Mz71pdWe }

externaldns-designate:
  adds: { kubernetes: { common: { addons: { externaldns: { enabled: true, provider: designate, designate_os_options: { OS_USERNAME: dns } } } } } }
externaldns-aws:
  adds: { kubernetes: { common: { addons: { externaldns: { enabled: true, provider: aws, aws_options: { AWS_ACCESS_KEY_ID: Ak71 } } } } } }
externaldns-google:
  adds: { kubernetes: { common: { addons: { externaldns: { enabled: true, provider: google, google_options: { project: lab, key: Gk28 } } } } } }

kube-dns:
  again: ['kubernetes:common:addons:dns', 'kubernetes:common:addons:coredns', 'kubernetes:common:addons:externaldns', 'kubernetes:master:federation']
  adds: { kubernetes: { common: { hyperkube: { image: 'registry.k8s.io/hyperkube-amd64:v1.9.11' } } } }

static-pods:
  again: ['kubernetes:master', 'kubernetes:common:hyperkube', 'kubernetes:common:cluster_name']
  adds:
    kubernetes:
      master: { container: true, scheduler: { daemon_opts: { profiling: false } }, controller_manager: { daemon_opts: { profiling: false } } }
      pool: { container: true, apiserver: { insecure: { enabled: true }, insecure_port: 8080 } }

control-plane:
  again: ['kubernetes:common:addons:coredns']
  adds:
    kubernetes:
      master:
        auth:
          anonymous: { enabled: false }
          ssl: { enabled: true }
          proxy: { enabled: true, header: { user: X-User, group: X-Group, extra: X-Extra- } }
          token: { enabled: true, user: { jane: { token: Jt81kd, groups: [dev] } } }
          basic: { enabled: true, user: { jane: { password: Jp27fs, groups: [dev] } } }
        federation: { enabled: true, name: world }
        label:
          fast: { enabled: true, node: cmp01, key: disk, value: ssd }
          slow: { enabled: false, node: cmp02, key: disk }
        registry: { secret: { hub: { enabled: true, namespace: default, key: e30K } } }
        storage: { engine: glusterfs, port: 24007, members: [{ host: 10.20.0.82, port: 24007 }] }
      pool:
        kube_proxy: { enabled: true }
        proxy: { daemon_opts: { proxy-mode: iptables } }
      control:
        role:
          reader: { rules: [{ verbs: [get] }], binding: { readers: { subject: { jane: { kind: User } } } } }
        job:
          tidy:
            job: tidy
            restart_policy: Never
            container:
              tidy: { image: busybox, command: [sh], variables: [{ name: A, value: b }], volumes: [{ name: data, mount: /data }] }
            volume: { data: { type: host_path, path: /srv } }
        service:
          web:
            enabled: true
            cluster: web
            service: web
            role: front
            namespace: default
            type: ClusterIP
            apiVersion: extensions/v1beta1
            kind: Deployment
            replicas: 1
            ports: [{ name: http, port: 80 }]
            container:
              web:
                image: nginx
                ports: [{ name: http, port: 80 }]
                liveness_probe: { type: http, path: /, port: 80, initial_delay: 5, timeout: 1 }
            volume: { data: { type: hostPath, path: /srv } }

plugins:
  node: cmp01
  adds:
    kubernetes:
      common:
        containerd: { enabled: true }
        addons: { virtlet: { enabled: true, use_apparmor: true } }
      pool:
        host: { domain: demo.local }
        network:
          volumes: ['/srv:/srv']
          calico: { mtu: 1450, prometheus: { enabled: true } }
          genie: { enabled: true, source: 'https://files.example/genie', source_hash: md5=0 }
          sriov: { enabled: true, source: 'https://files.example/sriov', source_hash: md5=0, interface: ens5, subnet: 10.40.0.0/24, gateway: 10.40.0.1 }

hosts:
  adds:
    docker:
      host:
        proxy: { enabled: true, http: 'http://proxy.example:3128', no_proxy: [localhost] }
        registry: { hub: { address: registry.example, user: pull, password: Rp82ks } }
        insecure_registries: [registry.example]
    etcd:
      server:
        setup: { greeting: { key: /greeting, value: hello } }
    haproxy:
      proxy:
        cpu_map: { 1: 0 }
        timeout: { client: 1m }
        global: { maxconn: 1000 }
        listen:
          web:
            binds: [{ address: 10.20.0.10, port: 8443, ssl: { enabled: true, key: k, cert: c } }]
            acl: { local: src 10.20.0.0/24 }
            options: [tcplog]
            http_request: [{ action: deny }]
            health-check: { tcp: { options: [connect] } }
          stats: { type: stats, user: watch, password: Sp71hd, binds: [{ address: 10.20.0.10, port: 9600 }] }
          split:
            format: end
            binds: [{ address: 10.20.0.10, port: 8081 }]
            redirects: [{ location: /new, conditions: [{ type: path, condition: /old }] }]
            rate_limit: { enabled: false }
            acls: [{ name: api, conditions: [{ type: path_beg, condition: /api }], servers: [{ host: 10.20.0.21, port: 81 }] }]
            servers: [{ host: 10.20.0.21, port: 80 }]
    keepalived:
      cluster:
        instance:
          ingress:
            interface: ens4
            virtual_router_id: 61
            priority: 100
            password: Kp28fj
            addresses: [10.20.0.9]
            unicast_src_ip: 10.20.0.11
            unicast_peer: [10.20.0.12]
            virtual_routes: [10.50.0.0/24 via 10.20.0.1]
            notify_action: { master: [date], backup: [date], fault: [date] }
    linux:
      network:
        bridge: openvswitch
        proxy: { host: proxy.example, port: 3128 }
        openvswitch: { enabled: false }
        remove_iface_files: [/etc/network/interfaces.d/50-cloud-init.cfg]
        resolv: { search: [demo.local], options: ['ndots:2'] }
        interface:
          ens4: { route: { office: { address: 10.60.0.0, netmask: 255.255.0.0, gateway: 10.20.0.1 } } }
          ens5: { enabled: true, type: eth, proto: manual }
          br0: { enabled: true, type: bridge, address: 10.41.0.11, netmask: 255.255.255.0, use_interfaces: [ens5] }
          br-ovs: { enabled: true, type: ovs_bridge, address: 10.42.0.11, netmask: 255.255.255.0 }
          port0: { enabled: true, type: ovs_port, bridge: br-ovs, proto: static, address: 10.43.0.11, netmask: 255.255.255.0 }

etcd-pod:
  again: [etcd]
  adds: { etcd: { server: { engine: kubernetes, host: 10.20.0.11 } } }
own-hosts-file:
  again: ['linux:network:host']
  adds: { linux: { network: { purge_hosts: true } } }

upstream-calico-control: { base: upstream }
upstream-calico-compute: { base: upstream, node: cmp01 }
upstream-flannel-control: { base: upstream, engine: flannel }
upstream-flannel-compute: { base: upstream, engine: flannel, node: cmp01 }
upstream-opencontrail3-control: { base: upstream, engine: opencontrail3 }
upstream-opencontrail3-compute: { base: upstream, engine: opencontrail3, node: cmp01 }
upstream-opencontrail4-control: { base: upstream, engine: opencontrail4 }
upstream-opencontrail4-compute: { base: upstream, engine: opencontrail4, node: cmp01 }
