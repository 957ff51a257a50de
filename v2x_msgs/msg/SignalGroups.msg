# The signal groups of each roadside unit that sends a SPATEM. One entry per unit and group.
int64[] station              # The unit's number. Its groups are in order, from group 1.
string state                 # SUMO's letter for each entry, such as G, g, y or r
float64[] earliest_change_s  # The run's time of its next state, or infinity if none is known
float64[] latest_change_s    # The same for a fixed programme, and otherwise infinity
