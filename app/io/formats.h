// Every kind of file that Spindrift writes or opens, in one table.
#pragma once

#include <variant>

#include "io/frame_writers.h"
#include "io/mesh.h"
#include "io/particle_table.h"
#include "io/picture_export.h"
#include "io/writers.h"
#include "params/settings.h"

namespace spindrift {

struct GridFormat {
  std::unique_ptr<RowWriter> (*open)(PendingFile& file, const GridLayout& layout);
  double bytes_a_sample;  // The least, if it is compressed.
  bool volumes = false;
  bool normals = false;  // In place of the heights.
  bool bottom_row_first = false;
  std::uint32_t largest_square = 0;  // If not zero, it takes only squares, of up to this side.
};

// Four layers as the channels of one picture or volume.
struct PackFormat {
  std::unique_ptr<RowWriter> (*open)(PendingFile& file, const GridLayout& layout);
  double bytes_a_sample;  // The least, if it is compressed.
  bool floats;            // Or else bytes.
  bool volumes = true;
};

struct MeshFormat {
  void (*write)(const Mesh& mesh, const Path& path, PendingFiles& files);
  double bytes_a_vertex;
  bool writes_material = false;  // As a .mtl and the map of colour.
};

struct ParticleFormat {
  std::string (*header)(const ParticleTable& table);
  std::string (*rows)(const ParticleTable& table, ParticleRows rows);
  std::string_view attributes{};  // If it holds just these.

  [[nodiscard]] std::string_view usual_attributes(const SimulationType& type) const {
    return attributes.empty() ? type.exported : attributes;
  }
};

struct FieldFormat {
  // `reach` is how far the field extends from the centre.
  void (*begin)(FileWriter& file, glm::uvec3 size, float reach);
  void (*write)(FileWriter& file, std::span<const glm::vec3> vectors);
  // From Spindrift's axes to the engine's, or back.
  glm::vec3 (*swap_axes)(glm::vec3 vector);
  std::uint32_t longest_side;
  std::uint64_t bytes_a_vector;
  std::string_view units;
  std::string_view advice{};  // What the engine must be told, if anything.
};

struct PictureFormat {
  void (*write)(const Path& path, const FloatPicture& picture);
};

struct MovieFormat {
  std::unique_ptr<FrameWriter> (*open)(const MoviePlan& plan);
  bool numbered;  // Whether each frame is a file.
  PixelFormat opaque;
  std::optional<PixelFormat> with_alpha{};
};

struct SceneFormat {
  Settings (*read)(const Path& path);
};

// Data that a scene can start from.
struct DataFormat {
  Settings (*scene_of)(const Path& path);
};

// A picture or a mesh that a flow can be born from.
struct EmitterFormat {};

struct KernelFormat {
  std::shared_ptr<const KernelFile> (*read)(const Path& path);
};

struct Format {
  std::string_view extension;
  std::string_view name;  // As the window offers it.
  std::variant<GridFormat, PackFormat, MeshFormat, ParticleFormat, FieldFormat, PictureFormat,
               MovieFormat, SceneFormat, DataFormat, EmitterFormat, KernelFormat>
      kind;
};

std::span<const Format> formats();

// The table's rows of one kind, in order.
template <class Kind>
struct Formats {
  static const Formats& all() {
    static const Formats found;
    return found;
  }

  // The first with the path's extension, or null.
  static const Kind* find(const Path& path) {
    const auto& known = all().extensions;
    const auto found = std::ranges::find(known, extension_of(path));
    return found != known.end() ? &all().kinds[found - known.begin()] : nullptr;
  }
  // For a single file that is to be written. Throws InputError, listing the extensions.
  static const Kind& require(const Path& path) {
    require_extension(path, all().extensions);
    return *find(path);
  }

  static std::string_view name_of(const Kind& kind) {
    return all().names[&kind - all().kinds.data()];
  }

  std::vector<std::string_view> extensions, names;
  std::vector<Kind> kinds;

 private:
  Formats() {
    for (const Format& format : formats()) {
      const Kind* kind = std::get_if<Kind>(&format.kind);
      if (kind == nullptr) continue;
      extensions.push_back(format.extension);
      names.push_back(format.name);
      kinds.push_back(*kind);
    }
  }
};

}  // namespace spindrift
