#include "scene/parameters.hpp"

namespace spindrift {

namespace {

using Names = std::vector<std::string_view>;

bool same(const Choice& a, const Choice& b) { return a.index() == b.index(); }

template <class T>
bool same(const T* a, const T* b) {
  return *a == *b;
}

void copy(const Choice& from, const Choice& to) { to.choose(from.index()); }

template <class T>
void copy(const T* from, T* to) {
  *to = *from;
}

}  // namespace

bool sameValue(const Member& a, const Member& b) {
  return std::visit([&]<class T>(const T& first) { return same(first, std::get<T>(b)); }, a);
}

void copyValue(const Member& from, const Member& to) {
  std::visit([&]<class T>(const T& source) { copy(source, std::get<T>(to)); }, from);
}

Choice choiceOf(Ease& value) {
  static const Names names{"linear", "smooth", "in", "out", "step", "curve"};
  return {value, names};
}

Choice choiceOf(WaveShape& value) {
  static const Names names{"sine", "triangle", "square", "saw"};
  return {value, names};
}

Choice choiceOf(SignalKind& value) {
  static const Names names{"level",    "bass",    "mid",          "treble",    "band", "hit",
                           "bass-hit", "mid-hit", "treble-hit",   "band-hit",  "beat", "bar",
                           "phase",    "clock",   "midi-control", "midi-note", "osc"};
  return {value, names};
}

Choice choiceOf(Anchor& value) {
  static const Names names{"stage", "center", "pointer", "emitter"};
  return {value, names};
}

Choice choiceOf(kernel::Distribution& value) {
  static const Names names{"uniform", "triangular", "shell"};
  return {value, names};
}

Choice choiceOf(kernel::Over& value) {
  static const Names names{"life", "speed", "distance", "random", "crowding", "formula"};
  return {value, names};
}

}  // namespace spindrift
