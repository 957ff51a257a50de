# Two vehicles that touched. The order does not say who caused it.
string first
string second
