# The base of every node.
classes:
- service.linux.system
- service.salt.minion.master
