// Thomas's attractor, which looks the same along all three axes.
(sin(p.yzx * 1.6) / 1.6 - 0.19 / twist * p) * 3
