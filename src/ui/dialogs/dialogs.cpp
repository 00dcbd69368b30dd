#include "ui/dialogs/dialogs.hpp"

#include <fmt/core.h>

#include "image/decode.hpp"
#include "scene/parameters.hpp"
#include "scene/reader.hpp"
#include "ui/dialogs/export_job.hpp"
#include "ui/shell/commands.hpp"
#include "ui/shell/gui.hpp"

namespace spindrift::ui {

namespace {

namespace fs = std::filesystem;

/// A row of buttons. Returns the place of the one that was pressed, or -1.
int buttons(std::initializer_list<const char*> labels) {
  int pressed = -1;
  ImGui::Spacing();
  for (int place = 0; const char* label : labels) {
    if (place > 0) {
      ImGui::SameLine();
    }
    pressed = ImGui::Button(label, {em(6), 0}) ? place : pressed;
    ++place;
  }
  return pressed;
}

}  // namespace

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
  const fs::path saved = session_.document().savePath();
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
    const int pressed = buttons({"Save", "Discard", "Cancel"});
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
    pickFile("Save the scene", {{".toml"}, document.title() + ".toml"}, write);
  }
}

void Dialogs::pickFileToOpen(const std::function<void(const std::string&)>& open) {
  std::vector<std::string> extensions(imageExtensions.begin(), imageExtensions.end());
  extensions.insert(extensions.end(), {".toml", ".pex", ".plist"});
  pickFile("Open a scene, an effect or an image", {extensions},
           [open](const fs::path& path) { open(path.string()); });
}

void Dialogs::pickImage(std::string key) {
  pickFile("Choose an image", {{imageExtensions.begin(), imageExtensions.end()}},
           [this, key = std::move(key)](const fs::path& path) {
             session_.notices.attempt([&] {
               Scene scene = session_.scene();
               for (const Section& section : session_.selectedLayer < scene.layers.size()
                                                 ? sectionsOf(scene.layers[session_.selectedLayer])
                                                 : std::vector<Section>()) {
                 for (const Field& field : section.fields) {
                   if (field.spec.key == key) {
                     *std::get<Asset*>(field.member) = assetsIn({})(path.string());
                   }
                 }
               }
               session_.edit(std::move(scene));
             });
           });
}

void Dialogs::showGallery() {
  show(
      "Gallery", {76, 36},
      [this] {
        ImGui::BeginChild("scenes", {0, -em(2)});
        const std::optional<std::string> name = gallery_.draw(session_.document().title());
        ImGui::EndChild();
        if (buttons({"Close"}) == 0) {
          close();
        }
        ImGui::SameLine();
        text("Or drop a scene, a .pex or .plist effect, or your own logo on the window.",
             theme::quiet);
        if (name) {
          protectUnsaved([this, name] { session_.open(*name); });
        }
      },
      Load::thumbnails);
}

void Dialogs::showExport() {
  show("Export", {26, 0}, [this, form = ExportForm(session_.scene())]() mutable {
    form.draw();
    const int pressed = buttons({"Export…", "Cancel"});
    if (pressed == 0) {
      pickFile("Export to",
               {{form.extension()},
                session_.document().title() + form.extension(),
                [form](const fs::path& path) { return form.replacesFiles(path); }},
               [this, form](const fs::path& path) {
                 session_.notices.attempt([&] { runExport(form, path); });
               });
    } else if (pressed == 1) {
      close();
    }
  });
}

void Dialogs::runExport(const ExportForm& form, const fs::path& path) {
  ExportRequest request = form.requestFor(path, std::max(session_.status.seconds, 0.0));
  request.fit = session_.controls.view.fit;
  request.pointer = session_.heldPointer;
  const auto job = std::make_shared<ExportJob>(player_.hardware(), session_.status.onGpu,
                                               form.sceneToExport(session_.scene()), request);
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
        if (buttons({"Cancel"}) == 0 || !more) {
          close();
        }
      },
      Load::exporting);
}

void Dialogs::showKeys() {
  show("Keys", {24, 0}, [this] {
    for (const Binding& binding : bindings()) {
      if (binding.menu != nullptr) {
        text(binding.keyName, theme::accent);
        ImGui::SameLine(em(8));
        text(binding.label);
      }
    }
    ImGui::Spacing();
    text(
        "Drag a number to change it, or click it to type. The dots beside it reset, vary or "
        "animate it.",
        theme::quiet);
    if (buttons({"Close"}) == 0) {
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
    const int pressed = buttons({"Recover", "Discard", "Later"});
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
