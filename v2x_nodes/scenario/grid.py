"""The urban grid and the freeway of 3GPP TR 36.885, A.1.2, in the frame `map`."""

STREETS_X_M = (0.0, 250.0, 500.0, 750.0)
STREETS_Y_M = (0.0, 433.0, 866.0, 1299.0)
STREET_HALF_WIDTH_M = 10.0  # Two lanes and a pavement
LANE_WIDTH_M = 3.5
EXTENT_M = (STREETS_X_M[-1], STREETS_Y_M[-1])
CENTRE_M = (STREETS_X_M[-1] / 2, STREETS_Y_M[-1] / 2)

HIGHWAY_LANES_Y_M = (-10.0, -6.0, -2.0, 2.0, 6.0, 10.0)  # The first three lead east.
