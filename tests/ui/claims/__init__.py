"""A check for each "Try this" button, by its label. `test_experiments.py` runs them."""

import numpy as np

CHECKS = {}


def checks(label):
    return lambda check: CHECKS.setdefault(label, check)


def square(values):
    side = round(len(values) ** 0.5)
    return values.reshape(side, side)


def kinds_gather(session):
    """In the toy language, each coloured word's nearest coloured word has its own colour."""
    groups = [dots["xy"].reshape(-1, 2) for dots in session.panels[0]["dots"][:4]]
    points = np.vstack(groups)
    distances = np.linalg.norm(points[:, None] - points, axis=-1) + np.diag([np.inf] * 12)
    return (distances.argmin(axis=1) // 3 == np.arange(12) // 3).reshape(4, 3).all(axis=1)
