#pragma once

#include <string_view>

namespace spindrift::formula {

/// Built-in functions that are written in the formula language. A genType is a float or any vector.
constexpr std::string_view libraryCode = R"(
genType step(genType edge, genType x) { return x < edge ? 0 : 1; }
genType sign(genType x) { return x > 0 ? 1 : x < 0 ? -1 : 0; }
genType ceil(genType x) { return -floor(-x); }
genType round(genType x) { return x - floor(x) < 0.5 ? floor(x) : floor(x) + 1; }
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

genType radians(genType x) { return x * 0.0174532925; }
genType degrees(genType x) { return x * 57.2957795; }
genType tan(genType x) { return sin(x) / cos(x); }
genType asin(genType x) { return atan(x, sqrt((1 - x) * (1 + x))); }
genType acos(genType x) { return atan(sqrt((1 - x) * (1 + x)), x); }

float length(genType a) { return sqrt(dot(a, a)); }
float distance(genType a, genType b) { return length(a - b); }
genType normalize(genType a) { return a / length(a); }
genType reflect(genType a, genType normal) { return a - 2 * dot(normal, a) * normal; }
vec2 rotate(vec2 a, float angle) { return a * cos(angle) + vec2(-a.y, a.x) * sin(angle); }
)";

}  // namespace spindrift::formula
