#include "ui/timeline/lane.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <glm/common.hpp>

namespace spindrift::ui {

namespace {

constexpr float keyEms = 0.4F;

ValueRange extentOf(const Channel& channel) {
  const Track& track = *channel.track;
  const Value swing = track.wave ? track.wave->amplitude : Value();
  ValueRange range{track.value.x, track.value.x};
  for (int i = 0; i < static_cast<int>(channel.spec.arity); ++i) {
    range.include(track.value[i] + swing[i]);
    range.include(track.value[i] - swing[i]);
    range.include(track.follow ? track.follow->high[i] : track.value[i]);
    for (const Key* last = nullptr; const Key& key : track.keys) {
      range.include(key.value[i]);
      for (const float share : {key.handles.leaving.y, key.handles.arriving.y}) {
        if (last != nullptr && key.ease == Ease::bezier) {
          range.include(std::lerp(last->value[i], key.value[i], double{share}));
        }
      }
      last = &key;
    }
  }
  return range;
}

ImU32 colorOf(int component, Arity arity) {
  constexpr std::array components{IM_COL32(255, 122, 112, 255), IM_COL32(124, 214, 130, 255),
                                  theme::accent, theme::text};
  return arity == Arity::number ? theme::accent : components.at(component);
}

}  // namespace

Lane::Lane(const Channel& channel, const Box& box, const TimeAxis& time, Look look,
           const std::optional<ValueRange>& values)
    : channel_(&channel), box_(box), time_(time), look_(look) {
  const float margin = em(look == Look::row ? 0.1F : keyEms);
  values_ = {values ? *values : extentOf(channel).padded(channel.spec), box.low.y + margin,
             box.high.y - margin};
}

int Lane::points() const { return look_ == Look::row ? 1 : static_cast<int>(channel_->spec.arity); }

ImVec2 Lane::pointOf(const Key& key, int component) const {
  return {time_.xOf(key.at),
          look_ == Look::row ? box_.center().y : values_.yOf(key.value[component])};
}

Value Lane::valueAtX(float x, const Moment& now) const {
  return valueAt(*channel_->track, {std::max(time_.timeAt(x), 0.0), now.loop, now.sources});
}

std::optional<KeyHit> Lane::keyAt(ImVec2 point) const {
  float least = em(keyEms + 0.25F);
  const auto [first, end] =
      keysBetween(*channel_->track, time_.timeAt(point.x - least), time_.timeAt(point.x + least));
  std::optional<KeyHit> nearest;
  for (std::size_t key = first; key < end; ++key) {
    for (int component = 0; component < points(); ++component) {
      const ImVec2 at = pointOf(channel_->track->keys[key], component);
      if (const float distance = std::hypot(at.x - point.x, at.y - point.y); distance < least) {
        least = distance;
        nearest = {key, component};
      }
    }
  }
  return nearest;
}

KeyPicks Lane::keysIn(const Box& area) const {
  const auto [first, end] =
      keysBetween(*channel_->track, time_.timeAt(area.low.x), time_.timeAt(area.high.x));
  const float reach = em(keyEms);
  KeyPicks inside;
  for (std::size_t key = first; key < end; ++key) {
    for (int component = 0; component < points(); ++component) {
      const float y = pointOf(channel_->track->keys[key], component).y;
      if (y + reach >= area.low.y && y - reach <= area.high.y) {
        inside.push_back(key);
        break;
      }
    }
  }
  return inside;
}

std::vector<EaseHandle> Lane::easeHandles(const KeyPicks& picks) const {
  constexpr std::size_t mostPicks = 12;
  const std::vector<Key>& keys = channel_->track->keys;
  std::vector<EaseHandle> handles;
  for (std::size_t i = 0; showsCurves() && picks.size() <= mostPicks && i < 2 * picks.size(); ++i) {
    const std::size_t key = picks[i / 2] + i % 2;
    if (key == 0 || key >= keys.size() || (!handles.empty() && handles.back().key == key)) {
      continue;
    }
    const Value change = glm::abs(keys[key].value - keys[key - 1].value);
    int component = 0;
    for (int other = 1; other < points(); ++other) {
      component = change[other] > change[component] ? other : component;
    }
    if (change[component] == 0 || keys[key].ease == Ease::step) {
      continue;
    }
    const ImVec2 from = pointOf(keys[key - 1], component);
    const ImVec2 to = pointOf(keys[key], component);
    const auto between = [&](glm::vec2 shares) {
      return ImVec2(std::lerp(from.x, to.x, shares.x), std::lerp(from.y, to.y, shares.y));
    };
    const auto [leaving, arriving] = easeHandlesOf(keys, key, component);
    handles.push_back({key, component, false, between(leaving), from});
    handles.push_back({key, component, true, between(arriving), to});
  }
  return handles;
}

std::optional<EaseHandle> Lane::easeHandleAt(ImVec2 point, const KeyPicks& picks) const {
  for (const EaseHandle& handle : easeHandles(picks)) {
    if (std::hypot(handle.at.x - point.x, handle.at.y - point.y) < em(0.55F)) {
      return handle;
    }
  }
  return std::nullopt;
}

std::optional<glm::dvec2> Lane::sharesAt(ImVec2 point, const EaseHandle& handle) const {
  const std::vector<Key>& keys = channel_->track->keys;
  if (handle.key >= keys.size()) {
    return std::nullopt;
  }
  const auto pointOfKey = [&](const Key& key) {
    return glm::dvec2(key.at, key.value[handle.component]);
  };
  const glm::dvec2 from = pointOfKey(keys[handle.key - 1]);
  const glm::dvec2 span = pointOfKey(keys[handle.key]) - from;
  return span.x != 0 && span.y != 0
             ? std::optional((glm::dvec2(time_.timeAt(point.x), values_.valueAt(point.y)) - from) /
                             span)
             : std::nullopt;
}

void Lane::draw(const KeyPicks& picks, const Moment& now) const {
  if (look_ == Look::curves) {
    drawValueGrid(values_, box_.low.x, box_.high.x);
    const std::string_view names = points() == 1   ? ""
                                   : points() == 2 ? "XY"
                                   : points() == 3 ? "XYZ"
                                                   : "RGBA";
    for (std::size_t i = 0; i < names.size(); ++i) {
      drawText(*ImGui::GetWindowDrawList(),
               {box_.high.x - em(1) * static_cast<float>(names.size() - i), box_.low.y},
               names.substr(i, 1), colorOf(static_cast<int>(i), channel_->spec.arity));
    }
  }
  look_ == Look::row && channel_->spec.arity == Arity::color ? drawColors(now) : drawCurves(now);
  drawEaseHandles(picks);
  drawKeys(picks);
}

void Lane::drawEaseHandles(const KeyPicks& picks) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const EaseHandle* last = nullptr; const EaseHandle& handle : easeHandles(picks)) {
    // Along a bent path the ease is no longer the curve of a component, so it gets a line of its
    // own.
    if (handle.arriving && channel_->track->keys[handle.key].path) {
      list.AddBezierCubic(last->anchor, last->at, handle.at, handle.anchor, theme::keyed, 1);
    }
    list.AddLine(handle.anchor, handle.at, withAlpha(theme::keyed, 170));
    list.AddCircleFilled(handle.at, em(0.27F), theme::keyed, 12);
    named(fmt::format("ease {} {}", handle.key, handle.arriving ? "arriving" : "leaving"),
          handle.at, handle.at);
    last = &handle;
  }
}

void Lane::drawCurves(const Moment& now) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const bool faint = look_ == Look::row;
  const float left = std::max(box_.low.x, time_.xOf(0));
  const float step = em(faint ? 0.27F : 0.13F);
  const Arity arity = channel_->spec.arity;
  std::array<std::vector<ImVec2>, 4> curves;
  for (int sample = 0; sample <= static_cast<int>((box_.high.x - left) / step); ++sample) {
    const float x = left + static_cast<float>(sample) * step;
    const Value value = valueAtX(x, now);
    for (int i = 0; i < static_cast<int>(arity); ++i) {
      curves.at(i).emplace_back(x, values_.yOf(value[i]));
    }
  }
  for (int i = 0; i < static_cast<int>(arity); ++i) {
    for (const ImVec2 point : curves.at(i)) {
      list.PathLineTo(point);
    }
    strokePath(list, withAlpha(colorOf(i, arity), faint ? 110 : 255), faint ? 1 : em(0.1F));
  }
}

void Lane::drawColors(const Moment& now) const {
  const float left = std::max(box_.low.x, time_.xOf(0));
  const float step = em(0.5F);
  const float y = box_.center().y;
  for (int sample = 0; sample <= static_cast<int>((box_.high.x - left) / step); ++sample) {
    const float x = left + static_cast<float>(sample) * step;
    const ImU32 from = packed(valueAtX(x, now));
    const ImU32 to = packed(valueAtX(x + step, now));
    ImGui::GetWindowDrawList()->AddRectFilledMultiColor({x, y - em(0.2F)}, {x + step, y + em(0.2F)},
                                                        from, to, to, from);
  }
}

/// Keys that would overlap are drawn as one small mark.
void Lane::drawKeys(const KeyPicks& picks) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Track& track = *channel_->track;
  const double crowded = time_.perUnit() * em(0.25F);
  const auto [first, end] = keysBetween(track, time_.timeAt(box_.low.x - em(keyEms)),
                                        time_.timeAt(box_.high.x + em(keyEms)));
  for (std::size_t key = first, next = 0; key < end; key = next) {
    next = keysBetween(track, track.keys[key].at, track.keys[key].at + crowded).second;
    const auto pick = std::ranges::lower_bound(picks, key);
    const ImU32 color = pick != picks.end() && *pick < next ? theme::keyed : theme::text;
    const bool dense =
        next > key + 2 || (next < end && track.keys[next].at - track.keys[key].at < 2 * crowded);
    for (int component = 0; component < points(); ++component) {
      const ImVec2 at = pointOf(track.keys[key], component);
      if (dense) {
        const float half = em(look_ == Look::row ? 0.25F : 0.1F);
        list.AddRectFilled({at.x - 1, at.y - half}, {at.x + 1, at.y + half}, color);
      } else {
        drawDiamond(list, at, em(keyEms) + 1, theme::well);
        drawDiamond(list, at, em(keyEms), color);
      }
      if (naming() && component == 0) {
        named(fmt::format("{}/key {}", channel_->id, key), at, at);
      }
    }
  }
}

}  // namespace spindrift::ui
