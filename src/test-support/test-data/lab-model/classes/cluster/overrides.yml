# The Salt master records the addresses of machines that register here.
