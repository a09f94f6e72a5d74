# The Salt master writes a file under nodes/_generated for each entry here.
parameters:
  reclass:
    storage:
      node: {}
