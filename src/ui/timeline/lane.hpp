#pragma once

#include "scene/keyframes.hpp"
#include "ui/core/channels.hpp"
#include "ui/timeline/time_axis.hpp"
#include "ui/widgets/box.hpp"
#include "ui/widgets/value_axis.hpp"

namespace spindrift::ui {

struct KeyHit {
  std::size_t key = 0;
  int component = 0;
};

/// One channel's keys on the screen: along a row, or as curves with a point for each component.
class Lane {
 public:
  enum class Look { row, curves };

  /// Without `values`, it fits them.
  Lane(const Channel& channel, const Box& box, const TimeAxis& time, Look look,
       const std::optional<ValueRange>& values = {});

  [[nodiscard]] const Channel& channel() const { return *channel_; }
  [[nodiscard]] bool showsCurves() const { return look_ == Look::curves; }
  [[nodiscard]] const Box& box() const { return box_; }
  [[nodiscard]] const ValueAxis& values() const { return values_; }

  [[nodiscard]] std::optional<KeyHit> keyAt(ImVec2 point) const;
  [[nodiscard]] KeyPicks keysIn(const Box& area) const;
  /// Its cost goes by its width, however many keys there are.
  void draw(const KeyPicks& picks, const Moment& now) const;

 private:
  [[nodiscard]] int points() const;
  [[nodiscard]] ImVec2 pointOf(const Key& key, int component) const;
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
