#pragma once

#include <string_view>

namespace spindrift::formula {

/// Built-in functions that are written in the formula language. A genType is a float or any vector.
constexpr std::string_view libraryCode = R"(
genType step(genType edge, genType x) { return x < edge ? 0 : 1; }
genType sign(genType x) { return x > 0 ? 1 : x < 0 ? -1 : 0; }
genType ceil(genType x) { return -floor(-x); }
genType round(genType x) { return x - floor(x) < 0.5 ? floor(x) : floor(x) + 1; }
genType roundEven(genType x) { return equal(fract(x), 0.5) ? 2 * round(x * 0.5) : round(x); }
genType trunc(genType x) { return x < 0 ? ceil(x) : floor(x); }
genType modf(genType x, out genType whole) { whole = trunc(x); return x - whole; }
genType fma(genType a, genType b, genType c) { return a * b + c; }
genType fract(genType x) { return x - floor(x); }
genType mod(genType x, genType y) { return x % y; }
genType clamp(genType x, genType low, genType high) { return min(max(x, low), high); }
genType mix(genType a, genType b, genType share) { return a + (b - a) * share; }
genType smoothstep(genType from, genType to, genType x) {
  genType s = clamp((x - from) / (to - from), 0, 1);
  return s * s * (3 - 2 * s);
}

genType inversesqrt(genType x) { return 1 / sqrt(x); }
genType exp(genType x) { return exp2(x * 1.44269504); }
genType log(genType x) { return log2(x) * 0.693147181; }
genType sinh(genType x) { return (exp(x) - exp(-x)) * 0.5; }
genType cosh(genType x) { return (exp(x) + exp(-x)) * 0.5; }
genType tanh(genType x) { return 1 - 2 / (exp(2 * x) + 1); }
genType asinh(genType x) { return sign(x) * log(abs(x) + sqrt(x * x + 1)); }
genType acosh(genType x) { return log(x + sqrt((x - 1) * (x + 1))); }
genType atanh(genType x) { return log((1 + x) / (1 - x)) * 0.5; }

genType radians(genType x) { return x * 0.0174532925; }
genType degrees(genType x) { return x * 57.2957795; }
genType tan(genType x) { return sin(x) / cos(x); }
genType asin(genType x) { return atan(x, sqrt((1 - x) * (1 + x))); }
genType acos(genType x) { return atan(sqrt((1 - x) * (1 + x)), x); }

float length(genType a) { return sqrt(dot(a, a)); }
float distance(genType a, genType b) { return length(a - b); }
genType normalize(genType a) { return a / length(a); }
genType reflect(genType a, genType normal) { return a - 2 * dot(normal, a) * normal; }
genType refract(genType a, genType normal, float ratio) {
  float along = dot(normal, a);
  float square = 1 - ratio * ratio * (1 - along * along);
  return square < 0 ? 0 : ratio * a - (ratio * along + sqrt(square)) * normal;
}
genType faceforward(genType a, genType ray, genType normal) { return dot(normal, ray) < 0 ? a : -a; }
vec3 cross(vec3 a, vec3 b) { return a.yzx * b.zxy - a.zxy * b.yzx; }
vec2 rotate(vec2 a, float angle) { return a * cos(angle) + vec2(-a.y, a.x) * sin(angle); }

genType lessThan(genType a, genType b) { return a < b; }
genType lessThanEqual(genType a, genType b) { return a <= b; }
genType greaterThan(genType a, genType b) { return a > b; }
genType greaterThanEqual(genType a, genType b) { return a >= b; }
genType equal(genType a, genType b) { return not(notEqual(a, b)); }
genType not(genType a) { return a < 1; }
bool any(genType a) { return a != 0; }
bool all(genType a) { return a == 1; }
genType isnan(genType x) { return notEqual(x, x); }
genType isinf(genType x) { return notEqual(x, x); }

float determinant(mat2 m) { return m[0].x * m[1].y - m[1].x * m[0].y; }
float determinant(mat3 m) { return dot(m[0], cross(m[1], m[2])); }
mat2 inverse(mat2 m) { return mat2(m[1].y, -m[0].y, -m[1].x, m[0].x) / determinant(m); }
mat3 inverse(mat3 m) {
  return transpose(mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]))) / determinant(m);
}
)";

}  // namespace spindrift::formula
