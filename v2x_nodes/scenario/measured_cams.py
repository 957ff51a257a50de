"""The sizes and intervals of CAMs, as two makers' cars sent them on the road.

The figures are from Molina-Masegosa, Sepulcre, Gozalvez, Berens and Martinez, "Empirical Models for
the Realistic Generation of Cooperative Awareness Messages in Vehicular Networks" (IEEE TVT, 2020),
and github.com/msepulcre/CAM-model. The sizes include all headers above the radio, and security.
"""

CAM_INTERVALS_MS = tuple(range(100, 1001, 100))
CAM_JITTER_MS = 3.0
CAM_BYTES = {"renault": (200, 330, 480, 600, 800), "volkswagen": (200, 300, 360, 455)}

# Shares per thousand, with a row for each size and a column for each time since the last CAM
CAM_SHARES = {
    "cam_renault_highway": (
        (11, 48, 45, 41, 48, 28, 16, 8, 3, 17),
        (12, 29, 22, 44, 29, 19, 8, 3, 0, 11),
        (21, 60, 37, 65, 49, 33, 4, 3, 1, 21),
        (10, 44, 37, 40, 43, 16, 10, 5, 3, 34),
        (2, 3, 4, 4, 5, 2, 0, 1, 0, 1),
    ),
    "cam_renault_suburban": (
        (20, 49, 21, 49, 64, 26, 6, 2, 1, 5),
        (8, 30, 23, 39, 42, 23, 5, 2, 0, 7),
        (15, 54, 38, 80, 81, 31, 10, 6, 2, 9),
        (13, 52, 22, 49, 56, 21, 4, 2, 0, 27),
        (1, 0, 0, 1, 2, 0, 0, 0, 0, 0),
    ),
    "cam_renault": (
        (16, 47, 36, 51, 55, 21, 9, 2, 1, 16),
        (11, 31, 20, 37, 31, 15, 6, 2, 1, 9),
        (17, 64, 40, 60, 66, 30, 9, 5, 2, 19),
        (17, 48, 31, 52, 58, 25, 6, 2, 1, 22),
        (0, 1, 1, 2, 2, 1, 0, 0, 0, 1),
    ),
    "cam_renault_urban": (
        (18, 50, 39, 47, 53, 21, 8, 2, 1, 15),
        (10, 29, 21, 39, 31, 13, 5, 2, 1, 6),
        (19, 64, 42, 56, 63, 26, 9, 2, 2, 17),
        (18, 56, 34, 51, 55, 22, 6, 2, 1, 34),
        (0, 1, 1, 1, 2, 0, 0, 0, 0, 2),
    ),
    "cam_volkswagen_highway": (
        (23, 172, 51, 120, 0, 0, 0, 0, 0, 0),
        (6, 81, 47, 130, 11, 31, 2, 3, 0, 0),
        (4, 56, 24, 78, 1, 2, 0, 0, 0, 0),
        (2, 23, 19, 61, 6, 27, 1, 1, 0, 16),
    ),
    "cam_volkswagen_suburban": (
        (13, 227, 66, 58, 0, 0, 0, 0, 0, 0),
        (4, 106, 62, 67, 10, 19, 3, 3, 1, 0),
        (4, 57, 23, 40, 1, 3, 0, 0, 0, 0),
        (6, 27, 26, 42, 5, 25, 7, 3, 5, 87),
    ),
    "cam_volkswagen": (
        (16, 158, 62, 97, 0, 0, 0, 0, 0, 0),
        (4, 74, 52, 98, 15, 35, 4, 3, 2, 0),
        (4, 45, 25, 63, 1, 3, 0, 0, 0, 0),
        (4, 23, 23, 53, 9, 35, 9, 5, 3, 73),
    ),
    "cam_volkswagen_urban": (
        (11, 30, 66, 131, 0, 0, 0, 0, 0, 0),
        (4, 16, 44, 110, 27, 65, 10, 5, 6, 0),
        (4, 14, 30, 83, 2, 5, 1, 0, 1, 0),
        (2, 14, 22, 62, 19, 61, 22, 13, 4, 117),
    ),
}
