#pragma once

#include "live/desk.hpp"
#include "live/ear.hpp"

namespace spindrift {

/// What is heard and played, by the time of one scene. It remembers what each tick was given, so a
/// replay of the last minutes finds the same.
class Feed final : public Signals {
 public:
  /// The ear may be null.
  Feed(std::shared_ptr<const Ear> ear, std::shared_ptr<const Desk> desk);

  /// Gives the present to this time of the scene's, and forgets any later.
  void latch(double seconds);
  /// The time on the ear's tape that this one of the scene's was given.
  [[nodiscard]] double heardAt(double seconds) const { return timesAt(seconds).heard; }

  [[nodiscard]] double valueOf(const Signal& signal, const Meter& meter,
                               double seconds) const override;
  [[nodiscard]] std::int64_t countOf(SignalKind kind, const Meter& meter, double apart,
                                     double seconds) const override;
  [[nodiscard]] std::uint64_t stampAt(double seconds) const override;

 private:
  struct Times {
    double scene;
    double heard;
    double played;
  };

  [[nodiscard]] Times timesAt(double seconds) const;

  std::shared_ptr<const Ear> ear_;
  std::shared_ptr<const Desk> desk_;
  mutable std::mutex lock_;
  std::deque<Times> latched_;
};

}  // namespace spindrift
