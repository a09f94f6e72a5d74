# Each node publishes its own entry, and collects the others' from the Salt mine.
classes:
- system.linux.network.hosts
parameters:
  linux:
    network:
      mine_dns_records: true
      purge_hosts: true
      host:
        localhost_hostname: {grain: true}
