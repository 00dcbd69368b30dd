// The panel: every box of every parameter, the curve editor, and a layout that holds at any size.

#include <set>

#include "image/png.hpp"
#include "scene/fields.hpp"
#include "sim/sub_emitter_slots.hpp"
#include "sound/song.hpp"
#include "support/music.hpp"
#include "support/workbench.hpp"
#include "ui/core/labels.hpp"

namespace spindrift::test {
namespace {

std::vector<ui::NamedProperty> shownPropertiesOf(auto& object, std::int64_t dimensions) {
  std::vector<ui::NamedProperty> properties = ui::propertiesIn(object);
  for (Property& property : properties) {
    property = inDimensions(dimensions, property);
  }
  return properties;
}

/// Every number, choice and word in a scene, each under a name of its own.
class SceneValues {
 public:
  explicit SceneValues(Scene scene) {
    addAll(scene);
    for (Layer& layer : scene.layers) {
      addAll(layer, layer.dimensions);
      std::ranges::for_each(layer.forces, [&](Force& part) { addAll(part, layer.dimensions); });
      std::ranges::for_each(layer.obstacles,
                            [&](Obstacle& part) { addAll(part, layer.dimensions); });
      scope_ += "next/";
    }
    std::ranges::for_each(scene.overlays, [&](Overlay& overlay) { addAll(overlay); });
  }

  /// The names and new values of those that differ.
  [[nodiscard]] std::map<std::string, std::string> changedSince(const SceneValues& before) const {
    std::map<std::string, std::string> changes;
    std::set_difference(values_.begin(), values_.end(), before.values_.begin(),
                        before.values_.end(), std::inserter(changes, changes.end()));
    return changes;
  }

 private:
  using Path = const std::string&;

  std::string scope_;

  void addAll(auto& object, std::int64_t dimensions = 3) {
    for (const ui::NamedProperty& parameter : shownPropertiesOf(object, dimensions)) {
      arity_ = parameter.spec.arity;
      std::visit([&](const auto& member) { add(scope_ + parameter.path, member); },
                 parameter.member);
    }
  }

  void put(Path path, const auto& value) { values_[path] = fmt::format("{}", value); }
  void add(Path path, const auto* plain) { put(path, *plain); }
  void add(Path path, const Choice& choice) { put(path, choice.name()); }
  void add(Path path, const Asset* asset) { put(path, asset->path.filename().string()); }
  void add(Path path, const glm::dvec2* vector) { addParts(path, Value(*vector, 0, 0), 2); }

  void addParts(Path path, const Value& value, int count) {
    for (int i = 0; i < count; ++i) {
      put(count == 1 ? path : path + "/" + (count < 4 ? "xyz" : "rgba")[i], value[i]);
    }
  }

  void addValue(Path path, const Value& value) {
    const glm::ivec4 bytes = value * 255.0 + 0.5;
    arity_ == Arity::color
        ? put(path, fmt::format("{:02X}{:02X}{:02X}{:02X}", bytes.r, bytes.g, bytes.b, bytes.a))
        : addParts(path, value, static_cast<int>(arity_));
  }

  void add(Path path, const Track* track) {
    if (track->keys.empty()) {
      addValue(track->wave ? path + "/center" : path, track->value);
    }
    put(path + "/repeat", track->repeat);
    for (std::size_t i = 0; i < track->keys.size(); ++i) {
      put(fmt::format("{}/{}/time", path, i), track->keys[i].at);
      put(fmt::format("{}/{}/ease", path, i), static_cast<int>(track->keys[i].ease));
      addValue(fmt::format("{}/{}/value", path, i), track->keys[i].value);
    }
    if (const std::optional<Wave>& wave = track->wave) {
      put(path + "/wave", static_cast<int>(wave->shape));
      addParts(path + "/amplitude", wave->amplitude, static_cast<int>(arity_));
      addParts(path + "/period", wave->period, static_cast<int>(arity_));
      addParts(path + "/phase", wave->phase, static_cast<int>(arity_));
    }
  }

  void add(Path path, const Range* range) {
    add(range->varies() ? path + "/min" : path, &range->min);
    if (range->varies()) {
      add(path + "/max", &range->max);
    }
  }

  /// The first stop is the selected one, whose boxes the row shows.
  void add(Path path, const Gradient* gradient) {
    for (std::size_t i = 0; i < gradient->stops.size(); ++i) {
      const std::string stop = i == 0 ? path : fmt::format("{}/stop {}", path, i);
      add(stop, &gradient->stops[i].value);
      put(stop + "/place/stop", gradient->stops[i].at * 100);
    }
    put(path + "/axis/over", static_cast<int>(gradient->over));
    addParts(path + "/from, to", {gradient->from, gradient->to, 0, 0}, 2);
  }

  void add(Path path, const Place* place) {
    add(path, &place->offset);
    put(path + "/follow", static_cast<int>(place->anchor));
    put(path + "/leash", place->leash);
    add(path + "/post", &place->post);
  }

  Arity arity_ = Arity::number;
  std::map<std::string, std::string> values_;
};

/// The forms that a parameter can take, each as a way to give it that form.
class Forms {
 public:
  using List = std::vector<std::function<void()>>;

  explicit Forms(const Spec& spec) : spec_(spec) {}

  List operator()(const auto& /*hasOneForm*/) const {
    return {[] {}};
  }
  List operator()(Track* track) const { return assigning(track, tracks(0)); }
  List operator()(Range* range) const { return assigning(range, ranges()); }

  List operator()(Gradient* gradient) const {
    std::vector<Gradient> gradients;
    for (const Range& range : ranges()) {
      gradients.emplace_back(range);
      gradients.emplace_back(std::vector{range, Range(tracks(2)[0])}).over = kernel::overSpeed;
    }
    return assigning(gradient, gradients);
  }

  List operator()(Place* place) const {
    std::vector<Place> places{{Anchor::center, tracks(0)[0], 50, {8, 9}}};
    for (const Track& track : tracks(0)) {
      places.push_back({Anchor::center, track});
    }
    return assigning(place, places);
  }

 private:
  template <class Form>
  static List assigning(Form* member, const std::vector<Form>& forms) {
    List list;
    for (const Form& form : forms) {
      list.emplace_back([member, form] { *member = form; });
    }
    return list;
  }

  [[nodiscard]] Value all(double number) const {
    Value value{};
    for (int i = 0; i < static_cast<int>(spec_.arity); ++i) {
      value[i] = number;
    }
    return value;
  }

  /// A constant, keyframes and a wave, about the `step`th of a few values within the limits.
  [[nodiscard]] std::vector<Track> tracks(int step) const {
    const auto nth = [&](int n) {
      return all(spec_.min >= 1 ? spec_.min + 4 + n : 0.5 + n / 16.0);
    };
    std::vector<Track> forms(3, Track(nth(step)));
    forms[1].keys = {{0, nth(step)}, {4, nth(step + 1)}};
    forms[2].wave = Wave{.amplitude = all(0.125), .period = all(2)};
    return forms;
  }

  [[nodiscard]] std::vector<Range> ranges() const {
    std::vector<Range> forms;
    for (std::size_t form = 0; form < 3; ++form) {
      forms.emplace_back(tracks(0)[form]);
      forms.emplace_back(tracks(0)[form], tracks(2)[form]);
    }
    return forms;
  }

  Spec spec_;
};

/// A scene in which some parameters apply. Together, the subjects cover every parameter.
struct Subject {
  std::string name;
  std::string text;
};

void PrintTo(const Subject& subject, std::ostream* out) { *out << subject.name; }

std::vector<Subject> subjects() {
  const std::string layer = "[[layer]]\nreference_count = 2\n";
  const std::string deep = "camera.kind = \"perspective\"\n" + layer + "dimensions = 3\n";
  std::vector<Subject> all{
      {"scene", "look = { glow = 1, shutter = 90 }"},
      {"lens", "camera = { kind = \"perspective\", aperture = 1 }"},
      {"light", deep + "name = \"lit\"\nblend = \"smoke\""},
      {"backdrop", "size = [16, 9]\nduration = 9\nbackdrop.file = \"a.mp4\""},
      {"overlay", "[[overlay]]\nobstacle = true\nfont_folder = \"f\""},
      {"logo", "[[overlay]]\nimage = \"a.png\""},
      {"song", "audio.tempo = 120"},
      {"show", "show.advance = \"by-time\"\n[[cue]]\nscene = \"snow\"\n[[cue]]\nscene = \"rain\""},
      {"child", "camera.kind = \"perspective\"\n" + layer +
                    "emitter.from = \"parent\"\n[[layer]]\nname = \"parent\"\ncount = 1"},
      {"points", layer},
      {"spiral", layer + "shape = \"ring\"\nemitter = { shape = \"spiral\", emission = \"rate\" }"},
      {"line", layer + "shape = \"image\"\ntexture = \"a.png\"\nrelease.order = \"wipe\"\n" +
                   R"(emitter = { shape = "line", emission = "bursts", interval = 0.2 })"},
      {"image", layer + "motion.kind = \"spiral\"\ndeath.outside = true\n" +
                    R"(emitter = { shape = "image", image = "a.png" })"},
      {"text", layer + R"(emitter = { shape = "text", font = "DejaVu Sans", font_folder = "f" })"},
      {"ribbon", layer + "shape = \"ribbon\""},
      {"flipbook",
       layer + "shape = \"image\"\nstretch = 1\nflipbook = { columns = 2, play = \"rate\" }"},
      {"assembly", layer + "assemble.order = \"wipe\""},
      {"smoke", deep + "blend = \"smoke\"\nemitter.shape = \"box\""},
      {"model", deep + "emitter.shape = \"model\""}};
  for (const Kind& kind : forceKinds()) {
    all.push_back({fmt::format("force_{}", kind.name),
                   fmt::format("{}force = [{{ kind = \"{}\", falloff = 9 }}]", layer, kind.name)});
  }
  all.push_back({"axis", deep + R"(force = [{ kind = "swirl" }])"});
  all.push_back({"surface", layer + "surface.show = true\nforce = [{ kind = \"liquid\" }]"});
  for (const Kind& kind : obstacleKinds()) {
    all.push_back({fmt::format("obstacle_{}", kind.name),
                   fmt::format("{}obstacle = [{{ kind = \"{}\" }}]", layer, kind.name)});
    all.push_back({fmt::format("obstacle_3d_{}", kind.name),
                   fmt::format("{}obstacle = [{{ kind = \"{}\" }}]", deep, kind.name)});
  }
  return all;
}

/// The light's parameters apply only in a scene with smoke.
bool isOnlyForLight(const Scene& scene) { return scene.layers.front().name == "lit"; }

/// The parameters of the scene's first overlay, force or obstacle, or else of its first layer or of
/// itself.
std::vector<ui::NamedProperty> parametersOf(Scene& scene) {
  if (scene.layers.empty() || isOnlyForLight(scene)) {
    return scene.overlays.empty() ? ui::propertiesIn(scene)
                                  : ui::propertiesIn(scene.overlays.front());
  }
  Layer& layer = scene.layers.front();
  const auto of = [&](auto& object) { return shownPropertiesOf(object, layer.dimensions); };
  return !layer.forces.empty() && !showsSurface(layer) ? of(layer.forces.front())
         : !layer.obstacles.empty()                    ? of(layer.obstacles.front())
                                                       : of(layer);
}

Scene sceneFor(const Subject& subject) {
  Scene scene = parseScene(subject.text, "s.toml", [](const std::string& name) {
    const Footage clip{.size = {16, 9}, .rate = 10, .seconds = 5, .hasSound = true};
    return Asset{name, std::make_shared<Image>(Size{1, 1}),
                 name.ends_with(".mp4") ? std::make_shared<Footage>(clip) : nullptr};
  });
  if (subject.name == "song" || subject.name == "show") {
    static const Sandbox box;
    static const auto song = songIn(writeSound(box, "song.wav", Groove{120, 8}.samples()));
    scene.audio.song = song;
  }
  return scene;
}

/// The parameters that are tested with this subject: those that apply to it and to no earlier one.
/// Muting is left out, because it has a box of its own, and so is the backdrop's file, which sets
/// other keys too.
const std::set<std::string>& testedPathsOf(const Subject& subject) {
  static const auto bySubject = [] {
    std::map<std::string, std::set<std::string>> paths;
    std::set<std::string> earlier;
    for (const Subject& each : subjects()) {
      Scene scene = sceneFor(each);
      std::set<std::string>& own = paths[each.name];
      for (const ui::NamedProperty& parameter : parametersOf(scene)) {
        const Spec& spec = parameter.spec;
        if (parameter.applies && spec.key != "muted" && parameter.path != "backdrop.file" &&
            earlier
                .insert(fmt::format("{} {} {}", parameter.path, static_cast<int>(spec.arity),
                                    spec.help))
                .second) {
          own.insert(parameter.path);
        }
      }
    }
    return paths;
  }();
  return bySubject.at(subject.name);
}

TEST(Panel, TheBoxTestsCoverEveryParameterOfALayerAndAScene) {
  std::set<std::string> tested{"layer.muted", "audio.file", "backdrop.file"};
  for (const Subject& subject : subjects()) {
    tested.insert(testedPathsOf(subject).begin(), testedPathsOf(subject).end());
  }
  Scene scene;
  Layer layer;
  for (const auto& parameters : {ui::propertiesIn(scene), ui::propertiesIn(layer)}) {
    for (const ui::NamedProperty& parameter : parameters) {
      EXPECT_TRUE(tested.contains(parameter.path)) << parameter.path;
    }
  }
}

struct EveryBox : testing::TestWithParam<Subject>, Workbench {
  std::set<std::string> unfolded;

  EveryBox() : Workbench(GetParam().name == "show" ? GetParam().text : "", {.size = {900, 3000}}) {
    box.write("b.png", encodePng(Image({2, 2})));
    box.write("b.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    press("Space");
    press("T");
  }

  void show(const Scene& wanted, const std::string& path) {
    using enum ui::Page;
    static const std::map<std::string, ui::Page> pages{
        {"layer", particles},  {"flipbook", particles}, {"surface", particles},
        {"force", forces},     {"obstacle", obstacles}, {"assemble", assemble},
        {"release", assemble}, {"motion", motion},      {"death", motion}};
    const auto page = pages.find(path.substr(0, path.find('.')));
    document().selection.page = page != pages.end() ? page->second : emitter;
    document().edit(wanted);
    document().endEdit();
    document().selection.shown = path.starts_with("backdrop")  ? ui::Focus::backdrop
                                 : path.starts_with("overlay") ? ui::Focus::overlay
                                                               : ui::Focus::layer;
    idle();
    for (std::size_t i = 0; i < widgets().size(); ++i) {
      const std::string name = widgets()[i].name;
      for (const char* fold : {"/More", "/keys"}) {
        if (name.ends_with(fold) && unfolded.insert(std::to_string(widgets()[i].id)).second) {
          click(name);
        }
      }
    }
  }

  /// Maps the full name of each of a parameter's boxes to the part that starts with its path.
  [[nodiscard]] std::map<std::string, std::string> boxesOf(const std::string& path) const {
    std::map<std::string, std::string> boxes;
    for (const ui::Widget& widget : widgets()) {
      const std::size_t start = (widget.name + "/").find("/" + path + "/");
      const std::string last = std::filesystem::path(widget.name).filename();
      if (widget.name.starts_with("panel") && start != std::string::npos && widget.id != 0 &&
          !std::set<std::string>{"key", "keys", "more", "stops", "swatch", "Wider"}.contains(
              last)) {
        boxes[widget.name] = widget.name.substr(start + 1);
      }
    }
    return boxes;
  }

  /// Uses a box of any kind. Returns what was typed, if anything.
  std::string use(const std::string& name, const ui::NamedProperty& parameter) {
    const Spec& spec = parameter.spec;
    const std::uint64_t revision = document().revision();
    click(name);
    if (document().revision() != revision) {
      return "";
    }
    std::vector<std::string> choices;
    for (const ui::Widget& widget : widgets()) {
      if (widget.name.starts_with(name + "/") && !ImGui::GetIO().WantTextInput) {
        choices.push_back(widget.name);
      }
    }
    if (!choices.empty()) {
      click(choices.front());
      if (document().revision() == revision) {
        clickEach({name, choices.at(1)});
      }
      return "";
    }
    const bool words = std::holds_alternative<std::string*>(parameter.member);
    const bool hex = has(name + "/swatch");
    const bool whole = spec.min >= 1 || std::holds_alternative<std::int64_t*>(parameter.member);
    std::string typed = name.ends_with("choose") ? (parameter.takesModel ? "b.obj" : "b.png")
                        : spec.key == "code"     ? "p + v"
                        : words                  ? "abc"
                        : hex                    ? "44556677"
                        : whole                  ? "3"
                                                 : "0.375";
    if (words) {
      press("Ctrl+A");
    }
    type(typed);
    words ? click("timeline/ruler/0") : press("Enter");
    return typed;
  }

  void tryBoxesOf(const ui::NamedProperty& parameter) {
    const Scene before = scene();
    const std::map<std::string, std::string> boxes = boxesOf(parameter.path);
    EXPECT_FALSE(boxes.empty()) << parameter.path;
    for (const auto& [name, own] : boxes) {
      const std::string typed = use(name, parameter);
      auto changes = SceneValues(scene()).changedSince(SceneValues(before));
      if (own.ends_with("/follow")) {  // Another anchor also changes the offset.
        std::erase_if(changes, [&](const auto& change) {
          return change.first.ends_with("/x") || change.first.ends_with("/y") ||
                 change.first.ends_with("/z");
        });
      }
      if (own == "layer.dimensions") {  // Every vector gains a z.
        std::erase_if(changes, [](const auto& change) { return change.first.ends_with("/z"); });
      }
      if (own != "layer.count" && !scene().layers.empty() && isChild(layer()) &&
          layer().count == slotsNeededBy(scene(), layer())) {
        changes.erase("layer.count");  // It follows what a sub-emitter needs.
      }
      ASSERT_EQ(changes.size(), 1) << name << testing::PrintToString(changes);
      auto [changedPath, value] = std::pair<std::string, std::string>(*changes.begin());
      // The box of an animated value edits the key at the playhead, which is the first.
      if (const std::size_t key = changedPath.find("/0/value");
          changedPath != own && key != std::string::npos) {
        changedPath.erase(key, std::strlen("/0/value"));
      }
      EXPECT_EQ(own.ends_with("/choose") ? changedPath + "/choose" : changedPath, own);
      EXPECT_TRUE(typed.empty() || value == typed) << name << " became " << value;
      press("Ctrl+Z");
      ASSERT_TRUE(scene() == before) << name;
    }
  }

  /// Tries the subject's parameters in all their forms, or each in one form, taking them in turn.
  void tryParameters(bool inEveryForm) {
    const Scene plain = sceneFor(GetParam());
    const std::set<std::string>& paths = testedPathsOf(GetParam());
    if ((plain.layers.empty() || isOnlyForLight(plain)) && plain.overlays.empty() &&
        !plain.backdrop.file.image) {
      click(isShow(plain) ? "panel/Frame" : plain.audio.song ? "panel/Sound" : "panel/Scene");
    }
    Scene wanted = plain;
    const std::size_t count = parametersOf(wanted).size();
    for (std::size_t i = 0; i < count; ++i) {
      wanted = plain;
      const ui::NamedProperty parameter = parametersOf(wanted)[i];
      if (!paths.contains(parameter.path)) {
        continue;
      }
      const Forms::List forms = std::visit(Forms(parameter.spec), parameter.member);
      for (const auto& giveForm : inEveryForm ? forms : Forms::List{forms[i % forms.size()]}) {
        giveForm();
        show(wanted, parameter.path);
        ASSERT_NO_FATAL_FAILURE(tryBoxesOf(parameter));
      }
    }
  }
};
using SlowEveryBox = EveryBox;

INSTANTIATE_TEST_SUITE_P(Of, EveryBox, testing::ValuesIn(subjects()),
                         [](const auto& test) { return testName(test.param.name); });
INSTANTIATE_TEST_SUITE_P(, SlowEveryBox, testing::ValuesIn(subjects()),
                         [](const auto& test) { return testName(test.param.name); });

TEST_P(EveryBox, ChangesOnlyItsOwnValueAndUndoRestoresIt) { tryParameters(false); }

TEST_P(SlowEveryBox, ChangesOnlyItsOwnValueInEveryFormAndUndoRestoresIt) { tryParameters(true); }

TEST(Panel, TurnsAValueIntoEachFormByItsMenu) {
  Workbench bench("[[layer]]\ncount = 9");
  bench.press("Space");
  bench.clickEach({"layer.life/more", "menu/Keyframes"});
  EXPECT_EQ(bench.layer().life.min.keys.size(), 2);
  bench.clickEach({"layer.life/more", "menu/Oscillator"});
  EXPECT_TRUE(bench.layer().life.min.wave && bench.layer().life.min.keys.empty());
  bench.clickEach({"layer.life/more", "menu/Reset to default"});
  EXPECT_EQ(bench.layer().life, Layer().life);
  bench.clickEach({"layer.life/more", "menu/Random for each particle"});
  EXPECT_TRUE(bench.layer().life.varies());
  bench.clickEach({"layer.color/more", "menu/Palette", "Palette/ember"});
  EXPECT_GT(bench.layer().color.stops.size(), 2);
}

TEST(Panel, ACurveOverLifeIsDraggedPastItsTopAndTakesPoints) {
  Workbench bench(
      "[[layer]]\ncount = 9\nshape = \"disc\"\nsize = { over = \"life\", gradient = [10, 0] }");
  bench.click("pages/Particles");
  const float height = bench.at("layer.size/stop 1").y - bench.at("layer.size/stop 0").y;
  EXPECT_GT(height, 60);
  bench.drag("layer.size/stop 0", {0, -height});
  EXPECT_NEAR(bench.layer().size.stops[0].value.min.value.x, 20, 0.2);
  bench.click("layer.size/stops");
  EXPECT_EQ(bench.layer().size.stops.at(1).at, 0.5);
  bench.click("layer.size/stop 1", 1);
  EXPECT_EQ(bench.layer().size.stops.size(), 2);
}

TEST(Panel, ADoubleClickRenamesALayer) {
  Workbench bench("[[layer]]\ncount = 9");
  bench.doubleClickAt(bench.at("layers/0/select"));
  bench.idle();
  bench.type("sparks");
  bench.press("Enter");
  EXPECT_EQ(bench.layer().name, "sparks");
  EXPECT_FALSE(bench.has("menu/name"));
}

TEST(Panel, FewerParticlesAreNeverBrighterEach) {
  Workbench bench("");
  bench.clickEach({"layers/Add layer…", "kinds/water"});
  const auto lightOfEach = [&] {
    return static_cast<double>(referenceCountOf(bench.layer())) /
           static_cast<double>(bench.layer().count);
  };
  const Layer made = bench.layer();
  for (const char* box : {"layer.count", "total"}) {
    bench.enter(box, "300");
    EXPECT_EQ(bench.layer().count, 300);
    EXPECT_EQ(lightOfEach(), 1) << box;
    bench.enter(box, "120k");
    EXPECT_EQ(bench.layer(), made) << box;
  }
}

void expectApart(const std::vector<ui::Widget>& widgets, Size window) {
  std::set<std::string> names;
  std::set<ImGuiID> ids;
  for (const ui::Widget& a : widgets) {
    EXPECT_TRUE(names.insert(a.name).second) << a.name;
    if (a.id == 0 || !a.visible) {
      continue;
    }
    EXPECT_TRUE(ids.insert(a.id).second) << a.name;
    EXPECT_LE(a.high.x, window.width) << a.name;
    for (const ui::Widget& b : widgets) {
      const bool overlap = std::min(a.high.x, b.high.x) > std::max(a.low.x, b.low.x) + 1 &&
                           std::min(a.high.y, b.high.y) > std::max(a.low.y, b.low.y) + 2;
      EXPECT_FALSE(&a < &b && b.id != 0 && b.visible && overlap) << a.name << " and " << b.name;
    }
  }
}

TEST(Panel, NoTwoWidgetsShareANameOrAPlaceInAnySceneAtAnySize) {
  for (const Size size : {Size{640, 360}, {800, 600}, {1280, 2400}}) {
    Workbench bench("", {.size = size});
    for (const std::string_view name : builtinSceneNames()) {
      SCOPED_TRACE(fmt::format("{} at {}", name, size.width));
      bench.drop(std::string(name));
      bench.press("Space");
      bench.press("Ctrl+A");
      for (const char* tab : {"panel/Play", "panel/Speed", "panel/Scene", "panel/Layers",
                              "pages/Particles", "pages/Forces"}) {
        bench.click(tab);
        expectApart(bench.widgets(), size);
      }
    }
    for (const char* control : {"restart", "pause", "step", "step back", "Loop", "Endless"}) {
      EXPECT_TRUE(bench.widget(fmt::format("timeline/{}", control)).visible);
    }
  }
}

}  // namespace
}  // namespace spindrift::test
