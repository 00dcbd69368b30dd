#include "scene/show.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <random>

#include "base/error.hpp"
#include "scene/audio.hpp"
#include "scene/builtin.hpp"
#include "sound/song.hpp"

namespace spindrift {

namespace {

/// Keys that a show has to itself, and the starts of such keys.
constexpr std::array<std::string_view, 9> showKeys{"description", "size",     "background",
                                                   "tick_rate",   "poster",   "duration",
                                                   "audio.",      "overlay.", "show."};

/// The speed is read in steps, for as long as a cue that starts here can show.
TimeWarp warpFrom(const Scene& show, double start) {
  constexpr double step = 0.05;
  double end = lengthOf(show);
  for (const Cue& cue : show.cues) {
    end = cue.at > start + 1 ? std::min(end, cue.at + maxFadeSeconds) : end;
  }
  const Track& speed = show.show.speed;
  const std::int64_t steps =
      speed.animated() ? std::llround(std::clamp(end - start, 0.0, maxSongSeconds) / step) : 0;
  TimeWarp warp;
  for (std::int64_t index = 0; index <= steps; ++index) {
    const double since = static_cast<double>(index) * step;
    warp.changeAt(warp.sceneTimeAt(since),
                  std::clamp(numberAt(speed, {start + since, 0, signalSourcesOf(show)}),
                             slowestSpeed, fastestSpeed));
  }
  return warp;
}

}  // namespace

// clang-format off

std::vector<Section> sectionsOf(Cue& c) {
  return {{"", {
    {&c.scene, {"scene", "", 0, 4096, "The name of a built-in scene, or the path of a file that opens as a scene."}},
    {&c.at, {"at", "s", 0, maxSeconds, "The time in the show at which the scene starts. Without it, the cue waits to be started."}},
    {&c.fade, {"fade", "s", 0, maxFadeSeconds, "How long the scene before takes to fade into this one."}},
  }}};
}

std::vector<Section> sectionsOf(Mapping& m) {
  return {{"", {
    {&m.action, {"action", "", 1, maxNameBytes, "What is run or moved. It is the OSC address without /spindrift/, such as next or control/1."}},
    {&m.control, {"control", "", 1, maxNameBytes, "What does that, such as \"note 36, channel 10\", \"control 7, channel 1\" or an OSC address."}},
  }}};
}

std::vector<Property> propertiesOf(ShowSettings& s, const Scene& show) {
  static const std::vector<std::string_view> ways{"by-hand", "by-time", "by-bars"};
  const bool applies = isShow(show);
  return {
    {&s.brightness, {"brightness", "", 0, 1, "Dims the whole picture, overlays included."}, applies},
    {&s.speed, {"speed", "×", slowestSpeed, fastestSpeed, "How fast the scenes move. The song, the cues and the overlays keep their times."}, applies},
    {&s.end, {"end", "s", 0, maxSeconds, "Ends the show before its song ends. 0 plays the whole song.", Arity::number, {"with the song"}}, applies && show.audio.song},
    {Choice(s.advance, ways), {"advance", "", 0, 0, "What starts a cue that has no time."}, applies},
    {&s.every, {"every", "", 1, 3600, "The seconds or bars after which such a cue starts."}, applies && s.advance != Advance::manually},
  };
}

// clang-format on

bool namesSceneFile(const std::string& scene) {
  return !scene.empty() && !isUntitled(scene) &&
         std::ranges::count(builtinSceneNames(), scene) == 0;
}

/// It is random because recovery copies carry it into later runs.
std::string newUntitledName() { return fmt::format("untitled:{:08x}", std::random_device()()); }

bool isUntitled(std::string_view scene) { return scene.starts_with("untitled:"); }

bool isKeyOfShow(std::string_view key) {
  return std::ranges::any_of(showKeys, [&](std::string_view own) {
    return own.ends_with('.') ? key.starts_with(own)
                              : key.substr(0, key.find_first_of(".= ")) == own;
  });
}

std::string showError(const Scene& show) {
  if (!isShow(show)) {
    return show.mappings.empty() && show.show == ShowSettings()
               ? ""
               : "[show] and [[mapping]] belong in a show, which needs a [[cue]]";
  }
  if (!show.layers.empty() || !show.controls.empty() || !show.moves->empty()) {
    return "a show has no layers, controls or moves of its own; put them in the scene of a cue";
  }
  if (std::ranges::any_of(show.overlays, [](const Overlay& o) { return o.behind || o.obstacle; })) {
    return "a show's overlays lie over its scenes; put one that is behind, or an obstacle, in a "
           "scene";
  }
  Scene own = show;
  Scene plain;
  const std::vector<Section> sections = sectionsOf(own);
  const std::vector<Section> defaults = sectionsOf(plain);
  for (std::size_t s = 0; s < sections.size(); ++s) {
    for (std::size_t p = 0; p < sections[s].properties.size(); ++p) {
      const Property& property = sections[s].properties[p];
      const std::string key =
          fmt::format("{}{}{}", sections[s].key, s > 0 ? "." : "", property.spec.key);
      if (!isKeyOfShow(key) && !sameValue(property.member, defaults[s].properties[p].member)) {
        return fmt::format("{} has no effect in a show; set it in the scene of a cue", key);
      }
    }
  }
  return {};
}

std::optional<double> startOf(const Scene& show, std::size_t place) {
  const double at = show.cues.at(place).at;
  return at != Cue::waits ? std::optional(at) : place == 0 ? std::optional(0.0) : std::nullopt;
}

double lastStartOf(const Scene& show) {
  return std::max(std::ranges::max(show.cues, {}, &Cue::at).at, 0.0);
}

std::optional<std::size_t> firstWaitingCue(const Scene& show) {
  for (std::size_t place = 0; place < show.cues.size(); ++place) {
    if (!startOf(show, place)) {
      return place;
    }
  }
  return std::nullopt;
}

Scene withAdvanceAsTimes(Scene show) {
  const auto& [advance, every] = std::pair(show.show.advance, show.show.every);
  const std::vector<double> bars = barTimesOf(show.audio);
  for (std::optional<std::size_t> place;
       advance != Advance::manually && (place = firstWaitingCue(show));) {
    const double last = startOf(show, *place - 1).value_or(0);
    const double bar =
        static_cast<double>(std::ranges::upper_bound(bars, last + 0.1) - bars.begin()) +
        std::round(every) - 1;
    if (advance == Advance::byBars && bars.empty()) {
      break;
    }
    show.cues[*place].at = advance == Advance::bySeconds ? last + every
                           : bar < static_cast<double>(bars.size())
                               ? bars[static_cast<std::size_t>(bar)]
                               : lengthOf(show);
    show.duration =
        std::max(show.duration, show.cues[*place].at + (advance == Advance::bySeconds ? every : 0));
  }
  return show;
}

std::vector<Cue> cuesOnFrames(const Scene& show, double framesPerSecond) {
  std::vector<Cue> cues = show.cues;
  for (std::size_t place = 0; place < cues.size(); ++place) {
    if (const std::optional<double> start = startOf(show, place)) {
      cues[place].at = std::round(*start * framesPerSecond) / framesPerSecond;
    }
  }
  return cues;
}

CueMix mixAt(std::span<const Cue> cues, double seconds,
             const std::function<bool(std::size_t)>& playable) {
  constexpr double slack = 1e-6;  // A time that is a sum must not miss a start by rounding.
  std::vector<std::size_t> order;
  for (std::size_t place = 0; place < cues.size(); ++place) {
    cues[place].at != Cue::waits ? order.push_back(place) : void();
  }
  const auto timeOf = [&](std::size_t place) { return cues[place].at; };
  std::ranges::stable_sort(order, {}, timeOf);
  const auto later = std::ranges::upper_bound(order, seconds + slack, {}, timeOf);
  CueMix mix;
  mix.next = later != order.end() ? std::optional(*later) : std::nullopt;
  const auto current = std::find_if(std::reverse_iterator(later), order.rend(), playable);
  if (current == order.rend()) {
    return mix;
  }
  mix.cue = *current;
  const Cue& cue = cues[*current];
  const double fade = current.base() != order.end()
                          ? std::min(cue.fade, timeOf(*current.base()) - cue.at)
                          : cue.fade;
  if (seconds + slack < cue.at + fade) {
    const auto before = std::find_if(current + 1, order.rend(), playable);
    mix.outgoing = before != order.rend() ? std::optional(*before) : std::nullopt;
    mix.share = glm::smoothstep(0.0, fade, seconds - cue.at);
  }
  return mix;
}

Scene bareStageOf(const Scene& show) {
  return {.size = show.size, .background = show.background, .tickRate = show.tickRate};
}

void putUnderShow(Scene& scene, const Scene& show, double start) {
  scene.cueing.start = start;
  if (!show.overlays.empty() || show.show.brightness != Track(1)) {
    scene.cueing.show =
        std::make_shared<const Scene>(Scene{.size = show.size,
                                            .audio = show.audio,
                                            .overlays = show.overlays,
                                            .show = {.brightness = show.show.brightness}});
  }
}

Scene cuedScene(Scene scene, const Scene& show, double start) {
  if (show.audio.song) {
    scene.audio = show.audio;
    scene.audio.start += start;
    scene.loop = 0;
  }
  putUnderShow(scene, show, start);
  scene.cueing.warp = Shared(warpFrom(show, start));
  return scene;
}

}  // namespace spindrift
