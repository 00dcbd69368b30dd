#pragma once

#include <map>

#include "scene/show.hpp"
#include "sim/frames.hpp"

namespace spindrift {

/// Opens a show's scenes as they come up, and holds only the last few. One that cannot be opened is
/// skipped.
class CueLoader {
 public:
  /// The show and `notices` must outlive it. Throws an InputError if no cue can be opened.
  CueLoader(const Scene& show, FrameRate rate, CueOpener open, std::vector<std::string>& notices);

  [[nodiscard]] CueMix mixAt(std::int64_t frame);
  /// For a place that the last mix has named.
  [[nodiscard]] Scene sceneOf(std::optional<std::size_t> place) const;
  /// The time in such a scene at a frame of the show.
  [[nodiscard]] TickTime timeIn(const Scene& cued, std::int64_t frame) const;

 private:
  bool load(const std::string& scene);

  const Scene& show_;
  FrameRate rate_;
  std::vector<Cue> cues_;
  CueOpener open_;
  std::vector<std::string>& notices_;
  std::map<std::string, Scene> loaded_;
  std::map<std::string, std::string> broken_;  ///< With the reason for each.
};

/// A still of a show that one simulation can draw. In a cross-fade, it is the stronger scene.
struct CuedStill {
  Scene scene;
  TickTime time;
};
CuedStill stillOfShow(const Scene& show, FrameRate rate, std::int64_t frame, const CueOpener& open,
                      std::vector<std::string>& notices);

}  // namespace spindrift
