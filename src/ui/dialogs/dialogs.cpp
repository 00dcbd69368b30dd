#include "ui/dialogs/dialogs.hpp"

#include <fmt/format.h>

#include "image/decode.hpp"
#include "import/own_pictures.hpp"
#include "scene/parameters.hpp"
#include "scene/reader.hpp"
#include "sim/schedule.hpp"
#include "sound/song.hpp"
#include "ui/dialogs/export_form.hpp"
#include "ui/dialogs/export_job.hpp"
#include "ui/dialogs/gallery.hpp"
#include "ui/dialogs/shortcuts.hpp"
#include "ui/widgets/widgets.hpp"

namespace spindrift::ui {

namespace fs = std::filesystem;

void Dialogs::show(const char* title, glm::vec2 size, Then body, Load load) {
  title_ = title;
  size_ = size;
  body_ = std::make_shared<Then>(std::move(body));
  load_ = load;
}

void Dialogs::draw() {
  // The body may close or replace itself, so it is held until it returns.
  if (const std::shared_ptr<Then> body = body_) {
    dialog(title_, {size_.x, size_.y}, *body);
  }
}

void Dialogs::pickFile(const char* title, FilePicker::Wanted wanted,
                       const std::function<void(const fs::path&)>& use) {
  const fs::path saved = session_.document().file();
  FilePicker picker(saved.empty() ? session_.settings.folder : saved.parent_path(),
                    std::move(wanted));
  show(title, {40, 28}, [this, picker, use]() mutable {
    if (const FilePicker::Outcome outcome = picker.draw(); outcome.done) {
      close();
      if (outcome.path) {
        session_.settings.folder = picker.folder();
        use(*outcome.path);
      }
    }
  });
}

void Dialogs::protectUnsaved(const Then& then) {
  session_.endRecording();
  if (!session_.document().unsaved()) {
    close();
    return then();
  }
  show("Unsaved changes", {24, 0}, [this, then] {
    text(fmt::format("Save your changes to {}?", session_.document().title()));
    const int pressed = buttonRow({"Save", "Discard", "Cancel"});
    if (pressed >= 0) {
      close();
    }
    if (pressed == 0) {
      save(false, then);
    } else if (pressed == 1) {
      then();
    }
  });
}

void Dialogs::save(bool askForName, const Then& then) {
  session_.endRecording();
  const auto write = [this, then](const fs::path& path) {
    if (session_.saveAs(path) && then) {
      then();
    }
  };
  const Document& document = session_.document();
  if (!askForName && !document.savePath().empty() && !document.fileHasOtherWork()) {
    write(document.savePath());
  } else {
    if (!askForName && !document.savePath().empty()) {
      session_.notices.tell("The file was changed elsewhere, and saving over it would lose that.",
                            Notice::Kind::warning);
    }
    pickFile("Save the scene", {{".toml"}, document.title() + ".toml"}, write);
  }
}

void Dialogs::pack() {
  session_.endRecording();
  const std::string& title = session_.document().title();
  pickFile(
      "Pack the scene and its files", {{".toml"}, fmt::format("{0}-packed/{0}.toml", title)},
      [this](const fs::path& path) {
        // A plain name would strew the files among others.
        std::error_code absent;
        const bool crowded =
            !fs::exists(path, absent) && !fs::is_empty(path.parent_path(), absent) && !absent;
        session_.packInto(crowded ? fs::path(path).replace_extension() / path.filename() : path);
      });
}

void Dialogs::pickFileToOpen(const std::function<void(const std::string&)>& open) {
  std::vector<std::string> extensions(imageExtensions.begin(), imageExtensions.end());
  extensions.insert(extensions.end(), {".toml", ".pex", ".plist", ".json"});
  extensions.insert(extensions.end(), songExtensions.begin(), songExtensions.end());
  pickFile("Open a scene, an effect, an image or a song", {extensions},
           [open](const fs::path& path) { open(path.string()); });
}

void Dialogs::pickSong() {
  pickFile("Choose a song", {{songExtensions.begin(), songExtensions.end()}},
           [this](const fs::path& path) { session_.playSong(path); });
}

void Dialogs::pickImage(std::string key) {
  pickFile("Choose an image", {{imageExtensions.begin(), imageExtensions.end()}},
           [this, key = std::move(key)](const fs::path& path) {
             session_.notices.attempt([&] {
               Scene scene = session_.scene();
               if (const std::size_t layer = session_.selection.layer;
                   layer < scene.layers.size()) {
                 const Asset image = assetsIn({})(path.string());
                 key == "texture" ? void(scene.layers[layer].texture = image)
                                  : replaceImage(scene, scene.layers[layer].emitter, image);
               }
               session_.edit(std::move(scene));
             });
           });
}

void Dialogs::pickFont() {
  pickFile("Choose a font", {{fontExtensions.begin(), fontExtensions.end()}},
           [this](const fs::path& path) {
             session_.editWith([&](Scene& scene) {
               if (const std::size_t layer = session_.selection.layer;
                   layer < scene.layers.size()) {
                 scene.layers[layer].emitter.type.font = path.string();
               }
             });
           });
}

void Dialogs::showStarters() {
  const auto tiles = std::make_shared<std::vector<Tile>>();
  for (const std::string_view name : starterNames()) {
    tiles->push_back(builtinTile(name, starterScene(name)));
  }
  show("New scene", {64, 0}, [this, tiles] {
    const std::optional<std::string> name = tileGrid(*tiles);
    if (buttonRow({"Cancel"}) == 0) {
      close();
    }
    if (name) {
      protectUnsaved([this, name] { session_.startFrom(*name); });
    }
  });
}

void Dialogs::showGallery() {
  const auto body = [this, gallery = std::make_shared<Gallery>(session_.recent)] {
    const Document& document = session_.document();
    ImGui::BeginChild("scenes", {0, -em(2)});
    const std::optional<std::string> name =
        gallery->draw(document.file().empty() ? document.title() : document.file().string());
    ImGui::EndChild();
    const int pressed = buttonRow({"New…", "Close"});
    ImGui::SameLine();
    label("Or drop a scene, a .pex or .plist effect, a song or your own logo on the window.");
    if (name) {
      protectUnsaved([this, name] { session_.open(*name); });
    } else if (pressed >= 0) {
      pressed == 0 ? showStarters() : close();
    }
  };
  show("Gallery", {76, 44}, body, Load::pictures);
}

ExportSubject Dialogs::exportSubject() const {
  const Scene& scene = session_.scene();
  Transport& transport = session_.transport;
  return {session_.shownScene(),
          transport.seconds(),
          transport.endless ? TimeSpan{0, lengthOf(scene)} : transport.workArea(scene),
          session_.controls.view.fit,
          session_.controls.fixedPointer,
          transport.performanceIn(scene),
          session_.document().inputs(),
          session_.opening()};
}

void Dialogs::showExport() {
  session_.endRecording();
  ExportChoices first(exportSubject());
  if (lastExport_) {
    first.carryOver(*lastExport_);
  }
  const auto body = [this, form = std::make_shared<ExportForm>(std::move(first))] {
    form->draw();
    const ExportChoices& choices = form->choices();
    if (session_.solo.any()) {
      text("Only the solo layers are exported.", theme::warning);
    }
    if (choices.subject.performance && !choices.is(ExportFormat::Frames::still)) {
      text("What you did with the mouse is left out. To keep it, cancel and press Record that.",
           theme::quiet);
    }
    const std::string obstacle = choices.loops ? loopError(choices.scene()) : "";
    if (!obstacle.empty()) {
      text(obstacle, theme::error);
    }
    const int pressed = buttonRow({"Export…", "Cancel"}, obstacle.empty());
    if (pressed == 0) {
      lastExport_ = choices;
      pickFile(
          "Export to",
          {{std::string(choices.format().extension)},
           choices.suggestedName(session_.document().title()),
           [choices](const fs::path& path) { return replacesFiles(choices.requestFor(path)); }},
          [this, choices](const fs::path& path) {
            if (!choices.is(ExportFormat::Frames::sequence)) {
              lastExport_->name = path.stem().string();
            }
            session_.notices.attempt([&] { runExport(choices, path); });
          });
    } else if (pressed == 1) {
      close();
    }
  };
  show("Export", {49, 0}, body, Load::pictures);
}

void Dialogs::runExport(const ExportChoices& choices, const fs::path& path) {
  const ExportRequest request = choices.requestFor(path);
  const auto job =
      std::make_shared<ExportJob>(hardware_, session_.status.onGpu, choices.scene(), request);
  show(
      "Exporting", {26, 0},
      [this, job, output = request.output] {
        bool more = false;
        if (session_.notices.attempt([&] { more = job->draw(); }) && !more) {
          for (std::string& notice : job->notices()) {
            session_.notices.tell(std::move(notice), Notice::Kind::warning);
          }
          session_.notices.tell("Exported " + output);
        }
        if (buttonRow({"Cancel"}) == 0 || !more) {
          close();
        }
      },
      Load::exporting);
}

void Dialogs::showShortcuts() {
  show("Shortcuts", {64, 0}, [this] {
    listShortcuts();
    if (buttonRow({"Close"}) == 0) {
      close();
    }
  });
}

void Dialogs::offerRecovery() {
  const std::optional<fs::path> copy = Recovery::findAbandoned();
  if (!copy) {
    return;
  }
  show("Unsaved work", {26, 0}, [this, copy = *copy] {
    text(fmt::format("Your last changes to {} were never saved.", copy.stem().string()));
    const int pressed = buttonRow({"Recover", "Discard", "Later"});
    if (pressed >= 0) {
      close();
    }
    if (pressed == 0) {
      session_.recover(copy);
    } else if (pressed == 1) {
      Recovery::discard(copy);
      offerRecovery();
    }
  });
}

}  // namespace spindrift::ui
