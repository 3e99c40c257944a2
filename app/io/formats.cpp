#include "io/formats.h"

#include "io/field_writers.h"
#include "io/particle_writers.h"
#include "language/read_kernel.h"
#include "simulations/catalog.h"
#include "simulations/gravity/body_files.h"

namespace spindrift {

std::span<const Format> formats() {
  constexpr double deflated = 1.0 / 500;
  static constexpr auto table = std::to_array<Format>({
      {".png", "16-bit PNG", GridFormat{height_png_writer, deflated}},
      {".r16", "Unreal (.r16)", GridFormat{r16_writer, 2}},
      {".raw", "Unity (.raw)",
       GridFormat{.open = unity_writer,
                  .bytes_a_sample = 2,
                  .bottom_row_first = true,
                  .largest_square = 4097}},
      {".exr", "OpenEXR", GridFormat{exr_writer, 4}},
      {".npy", "NumPy (.npy)",
       GridFormat{.open = npy_writer, .bytes_a_sample = 4, .volumes = true}},
      {".png", "Normal map (PNG)",
       GridFormat{.open = normal_png_writer, .bytes_a_sample = deflated, .normals = true}},
      {".png", "PNG", PackFormat{rgba_png_writer, deflated, false}},
      {".dds", "DDS", PackFormat{dds_writer, 4, false}},
      {".exr", "OpenEXR", PackFormat{exr_writer, 16, true, false}},
      {".npy", "NumPy", PackFormat{npy_writer, 16, true}},
      {".glb", "glTF", MeshFormat{write_glb, 56}},
      {".obj", "OBJ", MeshFormat{write_obj, 150, true}},
      {".npy", "NumPy", ParticleFormat{npy_particles_header, npy_rows}},
      {".ply", "PLY", ParticleFormat{ply_header, ply_rows}},
      {".csv", "CSV", ParticleFormat{csv_header, csv_rows}},
      {".tipsy", "Tipsy", ParticleFormat{tipsy_header, tipsy_rows, tipsy_attributes}},
      {".fga", "Unreal", FieldFormat{begin_fga, write_fga, unreal_axes, 128, 28, "centimetres"}},
      {".vf", "Unity",
       FieldFormat{begin_vf, write_vf, unity_axes, 1024, 12, "metres",
                   "In Unity, set the Vector Field Force's Data Encoding to Signed"}},
      {".png", "PNG", PictureFormat{write_png_picture}},
      {".exr", "OpenEXR", PictureFormat{write_exr_picture}},
      {".npy", "NumPy", PictureFormat{write_npy_picture}},
      {".mp4", "MP4", MovieFormat{mp4_writer, false, PixelFormat::rgb8}},
      {".png", "PNGs",
       MovieFormat{png_sequence_writer, true, PixelFormat::rgb8, PixelFormat::rgba8}},
      {".exr", "EXRs",
       MovieFormat{exr_sequence_writer, true, PixelFormat::rgba_half, PixelFormat::rgba_half}},
      {".mov", "ProRes 4444",
       MovieFormat{prores_writer, false, PixelFormat::rgba16, PixelFormat::rgba16}},
      {".toml", "Scene", SceneFormat{read_scene_file}},
      {".csv", "Bodies", DataFormat{scene_of_bodies}},
      {".tsv", "Bodies", DataFormat{scene_of_bodies}},
      {".npy", "Bodies", DataFormat{scene_of_bodies}},
      {".tipsy", "Bodies", DataFormat{scene_of_bodies}},
      {".std", "Bodies", DataFormat{scene_of_bodies}},
      {".bin", "Bodies", DataFormat{scene_of_bodies}},
      {".png", "Emitter", EmitterFormat{}},
      {".jpg", "Emitter", EmitterFormat{}},
      {".jpeg", "Emitter", EmitterFormat{}},
      {".obj", "Emitter", EmitterFormat{}},
      {".gltf", "Emitter", EmitterFormat{}},
      {".glb", "Emitter", EmitterFormat{}},
      {".ply", "Emitter", EmitterFormat{}},
      {".stl", "Emitter", EmitterFormat{}},
      {".glsl", "Kernel", KernelFormat{read_kernel}},
      {".h", "Kernel", KernelFormat{read_kernel}},
      {".frag", "Kernel", KernelFormat{read_kernel}},
      {".fs", "Kernel", KernelFormat{read_kernel}},
  });
  return table;
}

}  // namespace spindrift
