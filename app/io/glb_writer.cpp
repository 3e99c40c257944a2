// Binary glTF, through tinygltf.

#include <tiny_gltf.h>

#include <fstream>

#include "core/error.h"
#include "core/text.h"
#include "io/mesh.h"

namespace spindrift {
namespace {

class GltfBuilder {
 public:
  GltfBuilder() { model.buffers.emplace_back(); }

  // Returns its index among the buffer views. Each starts on a multiple of four bytes.
  int add_view(std::span<const std::byte> bytes, int target) {
    std::vector<unsigned char>& data = model.buffers.front().data;
    tinygltf::BufferView& view = model.bufferViews.emplace_back();
    view.buffer = 0;
    view.byteOffset = data.size();
    view.byteLength = bytes.size();
    view.target = target;
    data.resize(data.size() + (bytes.size() + 3) / 4 * 4);
    std::memcpy(&data[view.byteOffset], bytes.data(), bytes.size());
    return static_cast<int>(model.bufferViews.size()) - 1;
  }

  // Returns its index among the accessors.
  template <class Vector>
  int add(const std::vector<Vector>& elements) {
    constexpr bool are_indices = std::is_same_v<Vector, glm::uvec3>;
    tinygltf::Accessor accessor;
    accessor.bufferView =
        add_view(std::as_bytes(std::span(elements)),
                 are_indices ? TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER : TINYGLTF_TARGET_ARRAY_BUFFER);
    accessor.componentType =
        are_indices ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT : TINYGLTF_COMPONENT_TYPE_FLOAT;
    accessor.type = are_indices             ? TINYGLTF_TYPE_SCALAR
                    : Vector::length() == 2 ? TINYGLTF_TYPE_VEC2
                                            : TINYGLTF_TYPE_VEC3;
    accessor.count = elements.size() * (are_indices ? 3 : 1);
    model.accessors.push_back(accessor);
    return static_cast<int>(model.accessors.size()) - 1;
  }

  int add_positions(const std::vector<glm::vec3>& positions) {
    const int index = add(positions);
    glm::vec3 low = positions.front();
    glm::vec3 high = low;
    for (const glm::vec3& position : positions) {
      low = glm::min(low, position);
      high = glm::max(high, position);
    }
    model.accessors.back().minValues = {low.x, low.y, low.z};
    model.accessors.back().maxValues = {high.x, high.y, high.z};
    return index;
  }

  void add_texture(std::string_view png) {
    tinygltf::Image& image = model.images.emplace_back();
    image.bufferView = add_view(std::as_bytes(std::span(png)), 0);
    image.mimeType = "image/png";
    tinygltf::Sampler& sampler = model.samplers.emplace_back();
    sampler.wrapS = sampler.wrapT = TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE;
    tinygltf::Texture& texture = model.textures.emplace_back();
    texture.source = texture.sampler = 0;
    model.materials.front().pbrMetallicRoughness.baseColorTexture.index = 0;
  }

  tinygltf::Model model;
};

}  // namespace

void write_glb(const Mesh& mesh, const Path& path, PendingFiles& files) {
  GltfBuilder builder;
  tinygltf::Model& model = builder.model;
  model.asset.generator = "Spindrift " SPINDRIFT_VERSION;
  model.materials.emplace_back().pbrMetallicRoughness.metallicFactor = 0;

  tinygltf::Primitive& primitive = model.meshes.emplace_back().primitives.emplace_back();
  primitive.mode = TINYGLTF_MODE_TRIANGLES;
  primitive.material = 0;
  primitive.indices = builder.add(mesh.triangles);
  primitive.attributes["POSITION"] = builder.add_positions(mesh.positions);
  primitive.attributes["NORMAL"] = builder.add(mesh.normals);
  if (mesh.texture_png.empty()) {
    std::vector linear = mesh.colours;
    for (glm::vec3& colour : linear) colour *= colour;
    primitive.attributes["COLOR_0"] = builder.add(linear);
  } else {
    primitive.attributes["TEXCOORD_0"] = builder.add(mesh.texture_coordinates);
    builder.add_texture(mesh.texture_png);
  }
  tinygltf::Node& node = model.nodes.emplace_back();
  node.mesh = 0;
  node.name = mesh.texture_png.empty() ? "Solid" : "Terrain";
  model.scenes.emplace_back().nodes = {0};
  model.defaultScene = 0;

  std::ofstream stream(files.add(path).draft(), std::ios::binary);
  const bool written = tinygltf::TinyGLTF().WriteGltfSceneToStream(&model, stream, false, true);
  stream.close();
  if (!written || !stream)
    throw Error("cannot write {}; is the disk full?", printable(path.string()));
}

}  // namespace spindrift
