#include "io/surface_export.h"

#include "core/error.h"
#include "io/formats.h"

namespace spindrift {

void SurfaceExport::validate() const {
  std::ignore = Formats<MeshFormat>::require(path);
  require_writable(path);
}

std::optional<std::string> SurfaceExport::run(Backend& backend, const Progress& progress) const {
  const std::vector<ParticleVertex> vertices = surface(backend);
  if (vertices.empty())
    throw InputError("nothing is solid, so there is no mesh; lower solid.level");
  report_progress(progress, 0.3, path);
  PendingFiles files;
  Formats<MeshFormat>::require(path).write(Mesh::welded(vertices), path, files);
  report_progress(progress, 1, path);
  files.commit();
  return std::nullopt;
}

}  // namespace spindrift
