"""Writes the gallery's models, scenes/shell.glb and scenes/knot.glb."""

import json
import struct
from collections.abc import Callable
from dataclasses import dataclass, field
from math import atan2, cos, dist, exp, hypot, sin, tau
from pathlib import Path

Vector = tuple[float, float, float]


def plus(a: Vector, b: Vector, times: float = 1) -> Vector:
    return a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times


def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


def cross(a: Vector, b: Vector) -> Vector:
    return a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]


def unit(a: Vector) -> Vector:
    return plus((0, 0, 0), a, 1 / hypot(*a))


def mix(a: Vector, b: Vector, amount: float) -> Vector:
    return plus(a, plus(b, a, -1), amount)


def smoothstep(low: float, high: float, x: float) -> float:
    t = min(max((x - low) / (high - low), 0), 1)
    return t * t * (3 - 2 * t)


def bump(x: float, width: float) -> float:
    return exp(-(x / width) ** 2)


@dataclass
class Mesh:
    positions: list[Vector] = field(default_factory=list)
    colors: list[Vector] = field(default_factory=list)  # In sRGB, from 0 to 1.
    triangles: list[tuple[int, int, int]] = field(default_factory=list)

    def join(self, first: int, second: int, sides: int) -> None:
        """Joins two rings of vertices, which start at these indices."""
        for side in range(sides):
            after = (side + 1) % sides
            self.triangles += [(first + side, first + after, second + after),
                               (first + side, second + after, second + side)]

    def normals(self) -> list[Vector]:
        sums: list[Vector] = [(0, 0, 0)] * len(self.positions)
        for triangle in self.triangles:
            a, b, c = (self.positions[corner] for corner in triangle)
            normal = cross(plus(b, a, -1), plus(c, a, -1))
            for corner in triangle:
                sums[corner] = plus(sums[corner], normal)
        return [unit(total) for total in sums]


def knot() -> Mesh:
    """A (2, 3) torus knot, whose tube has five flutes that twist evenly along it."""
    rings, sides, flutes, twists = 400, 35, 5, 4

    def center(ring: int) -> Vector:
        t = tau * ring / rings
        radius = 2 + 0.95 * cos(3 * t)
        return radius * sin(2 * t), radius * cos(2 * t), 1.05 * sin(3 * t)

    # Parallel transport gives frames with no twist, of which the last does not match the first.
    frames: list[tuple[Vector, Vector]] = []
    lengths = [0.0]
    up: Vector = (0, 1, 0)
    for ring in range(rings + 1):
        tangent = unit(plus(center(ring + 1), center(ring - 1), -1))
        across = unit(cross(up, tangent))
        up = cross(tangent, across)
        frames.append((across, up))
        lengths.append(lengths[-1] + dist(center(ring), center(ring + 1)))
    mismatch = atan2(dot(frames[0][0], up), dot(frames[0][0], across))

    mesh = Mesh()
    for ring, (across, up) in enumerate(frames[:rings]):
        for side in range(sides):
            radius = 0.47 + 0.075 * cos(flutes * tau * side / sides)
            angle = tau * side / sides + (tau * twists + mismatch) * lengths[ring] / lengths[rings]
            mesh.positions.append(
                plus(plus(center(ring), across, radius * cos(angle)), up, radius * sin(angle)))
        mesh.join(ring * sides, (ring + 1) % rings * sides, sides)
    return mesh


# The outline of a whorl, as distances from the axis and heights below the apex. It runs from the
# suture over the shoulder, down to the tip of the canal, and back up beside the axis.
WHORL = [(0.16, 0.80), (0.31, 0.90), (0.47, 1.00), (0.51, 1.16), (0.47, 1.36), (0.35, 1.58),
         (0.20, 1.80), (0.12, 2.05), (0.06, 2.26), (0.01, 2.02), (0.02, 1.55), (0.03, 1.05)]
WHORL_CENTER = (0.25, 1.28)
SHOULDER = 2
GROWTH = 1.62  # In one turn.
KNOBS = 9  # In one turn.
CREAM, TAN, CHESTNUT = (0.98, 0.92, 0.80), (0.89, 0.62, 0.35), (0.52, 0.24, 0.11)
PEACH, CORAL = (1.0, 0.80, 0.64), (0.80, 0.33, 0.22)


def outline(place: float) -> tuple[float, float]:
    """A closed Catmull-Rom spline through WHORL, whose points are at whole places."""
    index, t = int(place // 1), place % 1
    weights = [t * ((2 - t) * t - 1), t * t * (3 * t - 5) + 2, t * ((4 - 3 * t) * t + 1),
               (t - 1) * t * t]
    points = [WHORL[(index + i - 1) % len(WHORL)] for i in range(4)]
    return (sum(w * p[0] for w, p in zip(weights, points)) / 2,
            sum(w * p[1] for w, p in zip(weights, points)) / 2)


def shell_color(turn: float, place: float, rib: float, cord: float) -> Vector:
    bands = bump(place - 1.0, 0.4) + bump(place - 3.3, 0.45) + bump(place - 5.1, 0.4) \
        + bump(place - 7.2, 0.6)
    flames = 0.5 + 0.5 * sin(tau * 14.3 * turn + 2.2 * sin(2.6 * place) + 2 * sin(17 * turn))
    color = mix(CREAM, TAN, min(1, 0.25 + 0.8 * bands + 0.2 * flames))
    color = mix(color, CHESTNUT, min(1, bands * (0.45 + 0.55 * flames)) * (1 - 0.3 * cord))
    return mix(color, CREAM, rib * (0.2 + 0.75 * bump(place - SHOULDER, 0.5)))


def shell_vertex(turn: float, place: float, inset: float) -> tuple[Vector, Vector]:
    """The lip is at turn 0, and the apex is at negative turns. An inset leads into the shell."""
    radius, depth = outline(place)
    ahead, behind = outline(place + 0.01), outline(place - 0.01)
    normal = unit((ahead[1] - behind[1], behind[0] - ahead[0], 0))
    outer = smoothstep(0, 0.8, place) * smoothstep(8, 6.5, place)
    rib = (0.5 + 0.5 * cos(tau * KNOBS * (turn + 0.055))) ** 2
    cord = 0.5 + 0.5 * cos(tau * 2 * place)
    relief = rib * (0.125 * bump(place - SHOULDER, 0.36) + 0.035 * bump(place - 4.5, 0.35) + 0.022)
    relief += 0.014 * cord
    relief = relief * smoothstep(0.3, 0.1, inset) + 0.09 * bump(turn, 0.05)
    radius += normal[0] * relief * outer
    depth += normal[1] * relief * outer
    radius += (WHORL_CENTER[0] - radius) * inset
    depth += (WHORL_CENTER[1] - depth) * inset
    radius *= 1.2
    scale = GROWTH ** turn
    angle = tau * turn + 0.1
    color = shell_color(turn, place, rib, cord)
    if inset > 0:
        color = mix(mix(CREAM, PEACH, smoothstep(0.03, 0.1, inset)), CORAL,
                    smoothstep(0, -0.2, turn))
    return (radius * scale * cos(angle), -depth * scale, radius * scale * sin(angle)), color


def shell() -> Mesh:
    """A whorl that grows along a logarithmic spiral, and folds back inside at the lip."""
    turns = [0.0]
    while turns[-1] > -6.5:
        steps = 8 if turns[-1] > -0.99 else 4 if turns[-1] > -2.99 else 2
        turns.append(turns[-1] - 1 / (KNOBS * steps))
    rings = [(turn, 0.0) for turn in reversed(turns)] + [(0.005, 0.025), (0.004, 0.06)]
    rings += [(-0.02 * step, 0.09 + 0.02 * step) for step in range(1, 16)]
    # The side that faces the axis is hidden, and needs few vertices.
    places = [i / 6 for i in range(39)] + [6.5 + i / 3 for i in range(7)] + [9, 9.6, 10.3, 11, 11.5]

    mesh = Mesh()
    for ring, (turn, inset) in enumerate(rings):
        for place in places:
            position, color = shell_vertex(turn, place, inset)
            mesh.positions.append(position)
            mesh.colors.append(color)
        if ring > 0:
            mesh.join(ring * len(places), (ring - 1) * len(places), len(places))
    for ring in (0, len(rings) - 1):
        position, color = shell_vertex(rings[ring][0], 0, 1)
        mesh.positions.append(position if ring else (0, position[1] / 3, 0))
        mesh.colors.append(color if ring else CREAM)
        for side in range(len(places)):
            a, b = (ring * len(places) + i % len(places) for i in (side, side + 1))
            mesh.triangles.append((len(mesh.positions) - 1, *((b, a) if ring else (a, b))))
    return mesh


def linear(encoded: float) -> float:
    return encoded / 12.92 if encoded <= 0.04045 else float(((encoded + 0.055) / 1.055) ** 2.4)


def glb(mesh: Mesh) -> bytes:
    """Positions are shorts and normals are bytes, as KHR_mesh_quantization allows."""
    binary = bytearray()
    views: list[dict[str, int]] = []
    accessors: list[dict[str, object]] = []

    def add(rows: list[tuple[int, ...]], layout: str, component: int, **more: object) -> int:
        data = b"".join(struct.pack(layout, *row) for row in rows)
        vector = len(rows[0]) > 1
        views.append({"buffer": 0, "byteOffset": len(binary), "byteLength": len(data),
                      **({"byteStride": struct.calcsize(layout)} if vector else {})})
        binary.extend(data + bytes(-len(data) % 4))
        accessors.append({"bufferView": len(views) - 1, "componentType": component,
                          "count": len(rows), "type": "VEC3" if vector else "SCALAR", **more})
        return len(accessors) - 1

    def rounded(vectors: list[Vector], scale: Callable[[float], float]) -> list[tuple[int, ...]]:
        return [tuple(round(scale(x)) for x in vector) for vector in vectors]

    reach = max(abs(x) for position in mesh.positions for x in position)
    positions = rounded(mesh.positions, lambda x: x / reach * 32767)
    attributes = {
        "POSITION": add(positions, "<3h2x", 5122, min=[min(axis) for axis in zip(*positions)],
                        max=[max(axis) for axis in zip(*positions)]),
        "NORMAL": add(rounded(mesh.normals(), lambda x: x * 127), "<3bx", 5120, normalized=True)}
    if mesh.colors:
        colors = rounded(mesh.colors, lambda x: linear(x) * 255)
        attributes["COLOR_0"] = add(colors, "<3Bx", 5121, normalized=True)
    indices = add([(corner,) for triangle in mesh.triangles for corner in triangle], "<H", 5123)
    text = json.dumps({
        "asset": {"version": "2.0"},
        "extensionsUsed": ["KHR_mesh_quantization"],
        "extensionsRequired": ["KHR_mesh_quantization"],
        "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0, "scale": [2 ** -15] * 3}],
        "meshes": [{"primitives": [{"attributes": attributes, "indices": indices, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.5}}],
        "accessors": accessors, "bufferViews": views, "buffers": [{"byteLength": len(binary)}],
    }, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = (struct.pack("<I4s", len(text), b"JSON") + text
              + struct.pack("<I4s", len(binary), b"BIN") + binary)
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


if __name__ == "__main__":
    scenes = Path(__file__).resolve().parent.parent / "scenes"
    (scenes / "shell.glb").write_bytes(glb(shell()))
    (scenes / "knot.glb").write_bytes(glb(knot()))
