#pragma once

#include "ui/timeline/strips.hpp"
#include "ui/widgets/value_axis.hpp"

namespace spindrift::ui {

struct KeyHit {
  std::size_t key = 0;
  int component = 0;
};

/// One of the two handles of the ease by which a key is reached.
struct EaseHandle {
  std::size_t key = 0;
  int component = 0;  ///< The one that changes most, on whose curve the handle lies.
  bool arriving = false;
  ImVec2 at;
  ImVec2 anchor;  ///< The key that it is joined to.
};

/// Shows one channel's keys, either along a row or on a curve for each component.
class Lane {
 public:
  enum class Look { row, curves };

  /// Without `values`, the vertical axis fits the track's values.
  Lane(const Channel& channel, const Box& box, const TimeAxis& time, Look look,
       const std::optional<ValueRange>& values = {});

  [[nodiscard]] const Channel& channel() const { return *channel_; }
  [[nodiscard]] bool showsCurves() const { return look_ == Look::curves; }
  [[nodiscard]] const Box& box() const { return box_; }
  [[nodiscard]] const ValueAxis& values() const { return values_; }

  [[nodiscard]] std::optional<KeyHit> keyAt(ImVec2 point) const;
  [[nodiscard]] KeyPicks keysIn(const Box& area) const;
  [[nodiscard]] std::optional<EaseHandle> easeHandleAt(ImVec2 point, const KeyPicks& picks) const;
  /// A point as shares of the time and of the change between a handle's two keys.
  [[nodiscard]] std::optional<glm::dvec2> sharesAt(ImVec2 point, const EaseHandle& handle) const;
  /// The cost depends on the lane's width, and not on the number of keys.
  void draw(const KeyPicks& picks, const Moment& now) const;

 private:
  [[nodiscard]] int points() const;
  [[nodiscard]] ImVec2 pointOf(const Key& key, int component) const;
  [[nodiscard]] Value valueAtX(float x, const Moment& now) const;
  /// A curve has them on both sides of each selected key, unless many are selected.
  [[nodiscard]] std::vector<EaseHandle> easeHandles(const KeyPicks& picks) const;
  void drawEaseHandles(const KeyPicks& picks) const;
  void drawCurves(const Moment& now) const;
  void drawColors(const Moment& now) const;
  void drawKeys(const KeyPicks& picks) const;

  const Channel* channel_;
  Box box_;
  TimeAxis time_;
  Look look_;
  ValueAxis values_;
};

}  // namespace spindrift::ui
