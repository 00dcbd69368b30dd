#include <fmt/ranges.h>

#include <fstream>
#include <map>
#include <sstream>

#include "base/file.hpp"
#include "base/text.hpp"
#include "model/formats/formats.hpp"
#include "model/limits.hpp"

namespace spindrift {

namespace fs = std::filesystem;

namespace {

using ModelReader = Model (*)(ModelInput&, Companions&);

constexpr std::size_t signatureBytes = 512;

/// Null if the file is not a model.
ModelReader readerFor(const fs::path& path, std::string_view start, std::uint64_t size) {
  if (start.starts_with("glTF")) {
    return readGltf;
  }
  if (start.starts_with("ply\n") || start.starts_with("ply\r")) {
    return readPly;
  }
  if (isStl(start, size)) {
    return readStl;
  }
  static const std::map<std::string_view, ModelReader> readers{
      {".glb", readGltf}, {".gltf", readGltf},      {".obj", readObj},       {".ply", readPly},
      {".stl", readStl},  {".xyz", readPointTable}, {".csv", readPointTable}};
  const auto found = readers.find(extensionOf(path));
  return found == readers.end() ? nullptr : found->second;
}

Model readModelFile(const fs::path& path, const Progress& progress) {
  if (!fs::is_regular_file(fs::status(path))) {
    throw InputError("{}", fs::exists(path) ? "it is not a regular file" : "there is no such file");
  }
  const std::uint64_t size = fs::file_size(path);
  if (size == 0) {
    throw InputError("the file is empty");
  }
  if (size > maxModelFileBytes) {
    throw InputError("the file is over the limit of {}", formatBytes(maxModelFileBytes));
  }
  std::ifstream file(path, std::ios::binary);
  if (!file) {
    throw InputError("cannot read it: {}", std::generic_category().message(errno));
  }
  // The rest of the time goes to sorting.
  ModelInput input(file, size, [&](double fraction) { progress(0.8 * fraction); });
  const ModelReader reader = readerFor(path, input.peek(signatureBytes), size);
  if (reader == nullptr) {
    throw InputError("it is not a model in one of these formats: {}",
                     fmt::join(modelExtensions, ", "));
  }
  Companions companions(fs::absolute(path).parent_path());
  Model model = reader(input, companions);
  model.companions = companions.files();
  progress(1);
  return model;
}

}  // namespace

bool isModelFile(const fs::path& path) {
  std::error_code error;
  const std::uint64_t size = fs::file_size(path, error);
  std::string start;
  try {
    start = error ? "" : readStartOf(path, signatureBytes);
  } catch (const InputError&) {
    start.clear();  // The extension decides, and readModel() reports the error.
  }
  return readerFor(path, start, size) != nullptr;
}

Model readModel(const fs::path& path, const Progress& progress) {
  try {
    return readModelFile(
        path, progress ? progress : [](double) {});
  } catch (const InputError& error) {
    throw InputError("{}: {}", path.string(), error.what());
  } catch (const fs::filesystem_error& error) {
    throw InputError("{}: cannot read it: {}", path.string(), error.code().message());
  } catch (const std::bad_alloc&) {
    throw InputError("{}: there is not enough memory for it", path.string());
  }
}

Model decodeModel(std::string_view bytes) {
  std::istringstream stream{std::string(bytes)};
  ModelInput input(stream, bytes.size());
  Companions none;
  return readGltf(input, none);
}

}  // namespace spindrift
