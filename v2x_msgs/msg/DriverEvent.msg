# A risky behaviour that began, or never will.
float64 asked_s  # From when it waited for its chance
string vehicle
string behaviour
float64 duration_s
float64 severity
string source    # scenario, live or rate; or ego, for a report that one fell silent
string outcome   # "began", or why it did not
