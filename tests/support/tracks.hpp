#pragma once

#include <string_view>
#include <vector>

// Whole pieces of music, made in code, as mono samples.
namespace spindrift::test {

constexpr int musicRate = 44'100;

/// A quiet intro, a build-up, a drop and a quiet ending. A pattern has a letter for each sixteenth
/// of a bar, and an x is a stroke.
struct Arrangement {
  std::string_view name;
  double tempo;
  std::string_view kicks;
  std::string_view snares;
  std::string_view hats;
  int barsInPart = 8;

  /// The parts count from 0, and part 4 is the end.
  [[nodiscard]] double startOf(int part) const { return part * barsInPart * 240 / tempo; }
  [[nodiscard]] std::vector<float> samples() const;
};

constexpr Arrangement house{"house", 126, "x...x...x...x...", "....x.......x...",
                            "..x...x...x...x."};
constexpr Arrangement hipHop{"hip-hop",          90, "x......xx.x.....", "....x.......x...",
                             "x.x.x.x.x.x.x.x.", 6};
constexpr Arrangement drumAndBass{"drum-and-bass",    174, "x.........x.....", "....x.......x...",
                                  "x.x.x.xxx.x.x.xx", 12};

/// Kick, snare and cymbal together, with silence between. It is the hardest case for flashing. The
/// strokes come at each of the rates in turn, for `seconds` each.
std::vector<float> fastDrums(const std::vector<double>& strokesASecond, double seconds);

}  // namespace spindrift::test
