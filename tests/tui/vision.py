"""How far apart two colors look, with full color vision and without."""

import math

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
EYES = {
    "full": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152286, 1.052583, -0.204868), (0.114503, 0.786281, 0.099216), (-0.003882, -0.048116, 1.051998)),
    "deuteranopia": ((0.367322, 0.860646, -0.227968), (0.280085, 0.672501, 0.047413), (-0.01182, 0.04294, 0.968881)),
    "tritanopia": ((1.255528, -0.076749, -0.178779), (-0.078411, 0.930809, 0.147602), (0.004733, 0.691367, 0.3039)),
}
_XYZ_OVER_WHITE = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728))


def _times(matrix, vector):
    return [min(1, max(0, sum(a * b for a, b in zip(row, vector, strict=True)))) for row in matrix]


def _linear(rgb):
    return [part / 255 / 12.92 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4 for part in rgb]


def lab(rgb, eyes="full"):
    xyz = _times(_XYZ_OVER_WHITE, _times(EYES[eyes], _linear(rgb)))
    x, y, z = (part ** (1 / 3) if part > 0.008856 else 7.787 * part + 16 / 116 for part in xyz)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def difference(one, other, eyes="full"):
    """CIE76 delta E. About 2 is just noticeable."""
    return math.dist(lab(one, eyes), lab(other, eyes))


def contrast(one, other):
    """The WCAG 2 ratio."""
    darker, lighter = sorted(_times(_XYZ_OVER_WHITE, _linear(rgb))[1] for rgb in (one, other))
    return (lighter + 0.05) / (darker + 0.05)
