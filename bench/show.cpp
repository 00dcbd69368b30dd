// Measures a live show, on the sound server that PULSE_SERVER names, and prints JSON:
//   show latency          from a click's sounding to its being in a tick's values
//   show changes N SCENE...   the longest wait for a picture around scene changes, and memory

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "base/lists.hpp"
#include "base/text.hpp"
#include "gl/headless.hpp"
#include "import/shows.hpp"
#include "scene/count.hpp"
#include "ui/shell/editor.hpp"

namespace spindrift {

namespace {

double quantileOf(std::vector<double> values, double share) {
  std::sort(values.begin(), values.end());
  return values.at(static_cast<std::size_t>(share * static_cast<double>(values.size() - 1)));
}

/// Plays two clicks a second, and calls `meanwhile` with the seconds since the last one sounded.
void playClicks(const std::stop_token& stop, const std::function<void(double)>& meanwhile) {
  constexpr std::size_t period = streamRate * streamChannels / 2;
  SoundStream stream(SoundUse::play, stop);
  for (std::size_t written = 0; !stop.stop_requested();) {
    std::vector<float> samples(stream.writableSamples());
    for (float& sample : samples) {
      sample = written++ % period < 48 ? 0.8F : 0;
    }
    if (!samples.empty()) {
      stream.write(samples);
    }
    meanwhile(std::fmod(stream.played(), 0.5));
  }
}

/// Ticks come 60 times a second, so the wait for the next is part of it.
void measureLatency() {
  const Stopwatch clock;
  std::atomic<double> clickedAt = 0;
  const auto clicks = std::make_unique<std::jthread>([&](const std::stop_token& stop) {
    playClicks(stop, [&](double since) { clickedAt = clock.seconds() - since; });
  });
  LiveTimeMap feed(std::make_shared<AudioCapture>(SoundUse::captureSystem),
                   std::make_shared<ControllerState>());
  std::vector<double> delays;
  double before = 1;
  for (int tick = 1; delays.size() < 60; ++tick) {
    std::this_thread::sleep_for(std::chrono::microseconds(16'600));
    feed.latch(tick / 60.0);
    const double value = feed.valueOf({SignalKind::hit}, {}, tick / 60.0);
    if (value > std::exchange(before, value) + 0.3 && clock.seconds() > 4) {
      // The player tells of a click only when it next writes, which can be after it was heard.
      delays.push_back(std::fmod(clock.seconds() - clickedAt, 0.5) * 1000);
    }
  }
  fmt::print("{{\"median_ms\": {:.1f}, \"worst_ms\": {:.1f}}}\n", quantileOf(delays, 0.5),
             quantileOf(delays, 1));
}

double residentMiB() {
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages / 256;
}

void measureChanges(std::int64_t changes, const std::vector<std::string>& scenes) {
  constexpr Size size{640, 360};
  const auto clicks = std::make_unique<std::jthread>(
      [](const std::stop_token& stop) { playClicks(stop, [](double) {}); });
  const auto open = [](const std::string& name, const Progress& /*progress*/) {
    OpenedScene opened = openScene(name);
    opened.scene = withCount(opened.scene, 20'000);
    return opened;
  };
  OpenedScene set = newShow(vectorOf<Cue>(scenes,
                                          [](const std::string& scene) {
                                            return Cue{sourceNamed(scene), Cue::waits, 0.3};
                                          }),
                            {});
  set.scene.show = {Advance::bySeconds, 1};
  const gl::HeadlessContext context(gl::preferredCard(gl::listCards()).value().index);
  ui::Editor editor({.opened = open(scenes.at(0), {}),
                     .opener = open,
                     .screen = {.hideUi = true},
                     .listen = SoundUse::captureSystem,
                     .set = set},
                    {context.driver(), [&] { return context.makeShared(); }}, {size});
  editor.projectAt(size);
  std::vector<double> waits;  // The longest between two pictures, for each change.
  std::vector<double> memory;
  Stopwatch sincePicture;
  for (double longest = 0; std::ssize(waits) < changes;) {
    const Stopwatch frame;
    const ui::Document* shown = &editor.workspace().document();
    editor.update();
    editor.respond({size}, {}, 1.0 / 60);
    editor.advance();
    editor.paintProjection();
    glFinish();
    if (std::exchange(editor.workspace().status.newPicture, std::nullopt)) {
      longest = std::max(longest, sincePicture.lap() * 1000);
    }
    if (&editor.workspace().document() != shown) {
      waits.push_back(std::exchange(longest, 0));
      memory.push_back(residentMiB());
    }
    std::this_thread::sleep_for(std::chrono::duration<double>(1.0 / 60 - frame.seconds()));
  }
  waits.erase(waits.begin());  // It holds the start.
  const auto fifth = memory.size() / 5;
  const auto mostIn = [&](std::size_t part) {
    return *std::max_element(&memory[part * fifth], &memory[part * fifth] + fifth);
  };
  fmt::print(
      "{{\"longest_wait_ms\": {{\"median\": {:.1f}, \"worst\": {:.1f}}}, \"mib_by_fifth\": "
      "[{:.1f}, {:.1f}, {:.1f}, {:.1f}, {:.1f}]}}\n",
      quantileOf(waits, 0.5), quantileOf(waits, 1), mostIn(0), mostIn(1), mostIn(2), mostIn(3),
      mostIn(4));
}

}  // namespace

}  // namespace spindrift

int main(int argc, char** argv) {
  if (argc > 3) {
    spindrift::measureChanges(std::max<std::int64_t>(spindrift::parseCount(argv[2]).value(), 5),
                              {argv + 3, argv + argc});
  } else {
    spindrift::measureLatency();
  }
}
