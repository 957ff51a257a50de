# A risky behaviour that began, or could not.
string vehicle
string behaviour
float64 duration_s
string source   # scenario, live or rate
string outcome  # "began", or why it did not
