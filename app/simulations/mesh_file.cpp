#include "simulations/mesh_file.h"

#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>
#include <mutex>
#include <optional>

#include "core/error.h"
#include "core/text.h"
#include "simulations/ply_check.h"

namespace spindrift {
namespace {

// It is large and seldom needed, so it is opened at run time.
struct Assimp {
  SharedLibrary library{ASSIMP_NAME};
  SPINDRIFT_IMPORT(aiImportFile);
  SPINDRIFT_IMPORT(aiImportFileFromMemory);
  SPINDRIFT_IMPORT(aiReleaseImport);
  SPINDRIFT_IMPORT(aiGetErrorString);
  SPINDRIFT_IMPORT(aiGetMaterialColor);
};

using ImportedScene = std::unique_ptr<const aiScene, decltype(&aiReleaseImport)>;

// Or else the reason.
std::expected<ImportedScene, std::string> import_scene(const Assimp& assimp, const Path& path) {
  std::string ply;
  if (extension_of(path) == ".ply") {
    auto checked = checked_ply(read_file(path, MeshFile::largest));
    if (!checked) return std::unexpected(std::string(checked.error()));
    ply = *std::move(checked);
  }
  constexpr unsigned steps =
      aiProcess_ValidateDataStructure | aiProcess_Triangulate | aiProcess_PreTransformVertices;
  static std::mutex mutex;  // The last error is the whole library's.
  const std::scoped_lock lock(mutex);
  ImportedScene scene(ply.empty()
                          ? assimp.aiImportFile(reachable(path).string().c_str(), steps)
                          : assimp.aiImportFileFromMemory(ply.data(), ply.size(), steps, "ply"),
                      assimp.aiReleaseImport);
  if (!scene) return std::unexpected(printable(assimp.aiGetErrorString()));
  return scene;
}

void add_triangles(const aiMesh& mesh, glm::vec3 material, bool is_linear, MeshFile& to) {
  for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
    if (face.mNumIndices != 3) continue;
    for (const unsigned index : std::span(face.mIndices, 3)) {
      const aiVector3D at = mesh.mVertices[index];
      glm::vec3 colour = material;
      if (const aiColor4D* own = mesh.mColors[0])
        colour = {own[index].r, own[index].g, own[index].b};
      to.vertices.push_back(
          {{at.x, at.y, at.z}, is_linear ? glm::convertLinearToSRGB(colour) : colour});
    }
  }
}

}  // namespace

bool is_mesh_file(const Path& path) {
  return std::ranges::contains(MeshFile::extensions, extension_of(path));
}

MeshFile read_mesh_file(const Path& path) {
  const std::string name = printable(path.string());
  std::error_code error;
  const std::uintmax_t bytes = std::filesystem::file_size(reachable(path), error);
  if (error) throw InputError("cannot read {}: {}", name, error.message());
  if (bytes > MeshFile::largest)
    throw InputError("{} is over {} MiB", name, MeshFile::largest >> 20);

  static const Assimp assimp;
  const auto imported = import_scene(assimp, path);
  if (!imported) throw InputError("{} is not a whole mesh: {}", name, imported.error());
  const ImportedScene& scene = *imported;

  MeshFile found;
  std::optional<aiColor4D> first;
  for (const aiMesh* mesh : std::span(scene->mMeshes, scene->mNumMeshes)) {
    aiColor4D colour(1);
    assimp.aiGetMaterialColor(scene->mMaterials[mesh->mMaterialIndex], AI_MATKEY_COLOR_DIFFUSE,
                              &colour);
    if (!first) first = colour;
    found.has_colours |= mesh->HasVertexColors(0) || colour != *first;
    add_triangles(*mesh, {colour.r, colour.g, colour.b}, extension_of(path).starts_with(".gl"),
                  found);
  }
  return found;
}

}  // namespace spindrift
