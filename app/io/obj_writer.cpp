// Wavefront OBJ. Colours follow their vertices' positions, as Blender and MeshLab read them.

#include "core/format.h"
#include "core/text.h"
#include "io/mesh.h"

namespace spindrift {
namespace {

void write_material(const Mesh& mesh, const Path& path, PendingFiles& files, std::string& obj) {
  const Path texture = path_beside(path, "colour");
  const Path library = Path(path).replace_extension(".mtl");
  const auto name_of = [](const Path& file) { return printable(file.filename().string(), 255); };
  files.add(texture).write(mesh.texture_png);
  files.add(library).write(
      formatted("newmtl terrain\nKd 1 1 1\nKs 0 0 0\nmap_Kd {}\n", name_of(texture)));
  append(obj, "mtllib {}\nusemtl terrain\n", name_of(library));
}

}  // namespace

void write_obj(const Mesh& mesh, const Path& path, PendingFiles& files) {
  PendingFile& file = files.add(path);
  const bool is_textured = !mesh.texture_png.empty();
  std::string text = "s 1\n";
  if (is_textured) write_material(mesh, path, files, text);
  const auto flush_if_long = [&] {
    if (text.size() > 1 << 20) file.write(std::exchange(text, {}));
  };

  for (std::size_t i = 0; i < mesh.positions.size(); ++i, flush_if_long()) {
    const glm::vec3& position = mesh.positions[i];
    append(text, "v {} {} {}", position.x, position.y, position.z);
    if (is_textured) {
      append(text, "\nvt {} {}", mesh.texture_coordinates[i].x, 1 - mesh.texture_coordinates[i].y);
    } else {
      append(text, " {:.3f} {:.3f} {:.3f}", mesh.colours[i].r, mesh.colours[i].g,
             mesh.colours[i].b);
    }
    append(text, "\nvn {:.4f} {:.4f} {:.4f}\n", mesh.normals[i].x, mesh.normals[i].y,
           mesh.normals[i].z);
  }
  for (const glm::uvec3& corners : mesh.triangles) {
    const glm::uvec3 n = corners + 1U;
    is_textured ? append(text, "f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n", n.x, n.y, n.z)
                : append(text, "f {0}//{0} {1}//{1} {2}//{2}\n", n.x, n.y, n.z);
    flush_if_long();
  }
  file.write(text);
}

}  // namespace spindrift
