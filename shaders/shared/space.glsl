// The space that a layer's particles move in. `Vec` is Vec2 or Vec3, as the layer's dimensions
// choose, so the math that uses it is written once. Here are the operations that differ.

#pragma once

#include "shared/exact.glsl"

Vec2 planar(Vec2 v) { return v; }
Vec2 planar(Vec3 v) { return Vec2(v.x, v.y); }

Float depthOf(Vec2 UNUSED(v)) { return Float(0.0f); }
Float depthOf(Vec3 v) { return v.z; }

// A 2D layer drops the depth.
Vec withDepth(Vec2 v, Float z) { return Vec(Vec3(v.x, v.y, z)); }

Vec3 inSpace(Vec v) { return Vec3(v.x, v.y, depthOf(v)); }

Vec3 lerp(Vec3 a, Vec3 b, Float t) {
  return Vec3(lerp(a.x, b.x, t), lerp(a.y, b.y, t), lerp(a.z, b.z, t));
}

Vec3 flushTiny(Vec3 v) { return Vec3(flushTiny(v.x), flushTiny(v.y), flushTiny(v.z)); }

Float exactDot(Vec3 a, Vec3 b) {
  precise Float product = a.x * b.x + a.y * b.y + a.z * b.z;
  return product;
}

Vec3 exactCross(Vec3 a, Vec3 b) {
  precise Float x = a.y * b.z - a.z * b.y;
  precise Float y = a.z * b.x - a.x * b.z;
  precise Float z = a.x * b.y - a.y * b.x;
  return Vec3(x, y, z);
}

Float exactLength(Vec3 v) { return exactSqrt(exactDot(v, v)); }

Vec3 exactNormalize(Vec3 v) {
  precise Vec3 scaled = v * exactInverseSqrt(exactDot(v, v));
  return scaled;
}

// One coordinate of an affine map.
Float mapped(vec4 row, Vec v) {
  precise Float coordinate = exactDot(Vec(row), v) + row.w;
  return coordinate;
}

// These two turn about the z axis.
Vec3 perpendicular(Vec3 v) { return Vec3(-v.y, v.x, Float(0.0f)); }

Vec3 rotate(Vec3 v, Vec2 axis) {
  Vec2 turned = rotate(planar(v), axis);
  return Vec3(turned.x, turned.y, v.z);
}

Vec3 unrotate(Vec3 v, Vec2 axis) { return rotate(v, Vec2(axis.x, -axis.y)); }

// The rotation that takes the x axis to a unit vector, and keeps the y axis in the plane z = 0.
Vec3 rotate(Vec3 v, Vec3 axis) {
  Vec3 side = select(abs(axis.z) < 0.999999f, exactNormalize(perpendicular(axis)),
                     Vec3(Float(0.0f), Float(1.0f), Float(0.0f)));
  precise Vec3 turned = axis * v.x + side * v.y + exactCross(axis, side) * v.z;
  return turned;
}

// Rotates by a unit quaternion, which a 2D layer ignores.
Vec2 oriented(Vec2 v, vec4 UNUSED(quaternion)) { return v; }

Vec3 oriented(Vec3 v, vec4 quaternion) {
  precise Vec3 twice = exactCross(Vec3(quaternion), v) * 2.0f;
  precise Vec3 turned = v + twice * quaternion.w + exactCross(Vec3(quaternion), twice);
  return turned;
}

Vec unoriented(Vec v, vec4 quaternion) {
  return oriented(v, vec4(-quaternion.x, -quaternion.y, -quaternion.z, quaternion.w));
}

// The part of a vector that is at right angles to a unit axis. In 2D the axis is always z.
Vec2 offAxis(Vec2 v, vec2 UNUSED(axis)) { return v; }

Vec3 offAxis(Vec3 v, vec3 axis) {
  precise Vec3 rest = v - Vec3(axis) * exactDot(v, Vec3(axis));
  return rest;
}

// A quarter turn of that part about the axis.
Vec2 around(Vec2 v, vec2 UNUSED(axis)) { return perpendicular(v); }
Vec3 around(Vec3 v, vec3 axis) { return exactCross(Vec3(axis), v); }

// The squared distance from a point to the line through 0 with this unit heading.
Float offLineSquared(Vec2 point, Vec2 heading) {
  Float miss = exactDot(point, perpendicular(heading));
  precise Float squared = miss * miss;
  return squared;
}

Float offLineSquared(Vec3 point, Vec3 heading) {
  Vec3 miss = exactCross(point, heading);
  return exactDot(miss, miss);
}

// A unit vector along a surface, on the line of the motion's slide.
Vec2 tangentOf(Vec2 normal, Vec2 UNUSED(motion)) { return perpendicular(normal); }

Vec3 tangentOf(Vec3 normal, Vec3 motion) {
  return exactNormalize(exactCross(exactCross(normal, motion), normal));
}
