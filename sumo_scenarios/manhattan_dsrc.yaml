# The streets and the propagation of manhattan_nr, with IEEE 802.11p at 6 Mbit/s in 10 MHz.
format: 1
extends: manhattan_nr
radio: {pool: dsrc, subchannels: 1}
allocator: edca
tbs: fixed   # A broadcast gives the bandit no feedback, unless dsrc.reports is true.
