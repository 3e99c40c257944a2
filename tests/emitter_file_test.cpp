// Flows that are born from a picture or a mesh, and drawn back to it.

#include <bit>
#include <cstring>
#include <ranges>

#include "simulations/flow/flow.h"
#include "simulations/mesh_file.h"
#include "support/backends.h"
#include "support/process.h"

namespace spindrift::test {
namespace {

class EmitterFiles : public OnEachBackend {
 protected:
  FlowParams still_flow(const char* file, std::int64_t count = 20'000) {
    return {.count = count,
            .lifetime = 1000,
            .speed = 0,
            .forces = {},
            .emitter = {.file = folder / file}};
  }
  std::vector<ParticleVertex> vertices() {
    const auto buffer = backend->allocate(flow.items() * sizeof(ParticleVertex));
    flow.step({}, {Target::Form::vertices, std::array{buffer.get()}});
    return read_all<ParticleVertex>(*backend, *buffer);
  }

  Folder folder;
  Flow flow;
};
TEST_ON_EACH_BACKEND(EmitterFiles);

TEST_P(EmitterFiles, GiveAPicturesPlacesAndColoursByAlphaOrBrightness) {
  // Red at the top left, and at the bottom right blue that is half clear.
  write_png(folder / "a.png",
            {{2, 2}, {9, 9, 9, 0, 0, 0, 255, 128, 255, 0, 0, 255, 9, 9, 9, 0}, PixelFormat::rgba8});
  write_png(folder / "b.PNG", {{2, 2}, {0, 0, 0, 0, 0, 188, 255, 0, 0, 0, 0, 0}});
  // The second count is more than the table of points holds.
  for (const auto& [file, count] : {std::pair{"a.png", 20'000}, {"b.PNG", 1'200'003}}) {
    flow.configure(*backend, still_flow(file, count));
    double reds = 0;
    for (const auto& [at, colour] : vertices()) {
      const bool is_red = (colour & 0xFFFFFF) == 0xFF;
      ASSERT_TRUE(is_red ? at.x <= 0 && at.y >= 0
                         : at.x >= 0 && at.y <= 0 && (colour & 0xFFFFFF) == 0xFF0000);
      ASSERT_TRUE(std::abs(at.x) <= 1 && std::abs(at.y) <= 1 && at.z == 0);
      reds += is_red ? 1 : 0;
    }
    EXPECT_NEAR(reds / count, 2.0 / 3, 0.015) << file;
  }
}

TEST_P(EmitterFiles, CoverAMeshByAreaInEveryFormat) {
  // Two triangles a unit apart along z, of which the far one has four times the area.
  const std::string corners = "0 0 0\n1 0 0\n0 1 0\n0 0 1\n2 0 1\n0 2 1\n";
  std::string obj;
  std::string stl = "solid s\n";
  for (int i = 0; i < 6; ++i) {
    obj += "v " + corners.substr(std::size_t{6} * i, 6);
    stl += (i % 3 == 0 ? "facet normal 0 0 1\nouter loop\nvertex " : "vertex ") +
           corners.substr(std::size_t{6} * i, 6);
    if (i % 3 == 2) stl += "endloop\nendfacet\n";
  }
  write_file(folder / "a.obj", obj + "f 1 2 3\r\nf 4 5 6\r\n");
  write_file(folder / "a.STL", stl + "endsolid s\n");
  write_file(folder / "a.ply",
             "ply\nformat ascii 1.0\nelement vertex 6\nproperty float x\nproperty float "
             "y\nproperty float z\n"
             "element face 2\nproperty list uchar int vertex_indices\nend_header\n" +
                 corners + "\r\n\n3 0\n1 2\n3 3 4 5\n");
  for (const char* file : {"a.obj", "a.STL", "a.ply"}) {
    flow.configure(*backend, still_flow(file));
    double far = 0;
    for (const auto& [at, colour] : vertices()) {
      ASSERT_NEAR(std::abs(at.z), 0.5, 1e-6) << file;
      ASSERT_LE(at.x + at.y, at.z > 0 ? 1e-6 : -0.999999);
      far += at.z > 0 ? 1 : 0;
    }
    EXPECT_NEAR(far / 20'000, 0.8, 0.015) << file;
  }
  const std::string whole = folder.read("a.ply");
  for (std::size_t kept = 0; kept < whole.size() - 1; ++kept) {
    write_file(folder / "cut.ply", whole.substr(0, kept));
    EXPECT_THAT([&] { flow.configure(*backend, still_flow("cut.ply")); }, fails_with("cut.ply"));
  }
}

TEST(MeshFiles, OfBinaryPlyMayStartWithAnyByte) {
  const Folder folder;
  for (std::uint32_t byte = 0; byte < 256; ++byte) {
    const std::array<float, 9> corners{
        std::bit_cast<float>(0x3F800000 + byte), 0, 0, 0, 1, 0, 0, 0, 1};
    std::string body(sizeof corners, 0);
    std::memcpy(body.data(), corners.data(), body.size());
    write_file(folder / "a.ply",
               "ply\nformat binary_little_endian 1.0\nelement vertex 3\nproperty float x\n"
               "property float y\nproperty float z\nelement face 1\n"
               "property list uchar uchar vertex_indices\nend_header\n" +
                   body + std::string("\3\0\1\2", 4));
    const MeshFile mesh = read_mesh_file(folder / "a.ply");
    ASSERT_EQ(mesh.vertices.size(), 3U) << byte;
    EXPECT_EQ(mesh.vertices.front().position, glm::vec3(corners[0], 0, 0)) << byte;
  }
}

TEST_P(EmitterFiles, AreNamedIfBrokenAndTheFlowIsKept) {
  FlowParams params = still_flow("", 100);
  params.emitter = {.shape = EmitterShape::logo};
  flow.configure(*backend, params);
  const glm::vec3 before = vertices().back().position;
  write_file(folder / "text.png", "hello");
  write_file(folder / "text.glb", "hello");
  write_file(folder / "cloud.obj", "v 0 0 0\nv 1 1 1\nv 1 0 1\np 1 2 3\n");
  write_png(folder / "black.png", {{1, 1}, {0, 0, 0}});
  for (const char* file :
       {"absent.png", "absent.obj", "text.png", "text.glb", "cloud.obj", "black.png"})
    EXPECT_THAT([&] { flow.configure(*backend, still_flow(file)); }, fails_with(file));
  EXPECT_EQ(vertices().back().position, before);
}

TEST_P(EmitterFiles, GatherAgainWhenPulledHome) {
  FlowParams params = still_flow("", 1000);
  params.emitter = {.shape = EmitterShape::logo};
  flow.configure(*backend, params);
  const std::vector<ParticleVertex> homes = vertices();
  const auto mean_distance_after = [&](double speed, double pull) {
    params.speed = speed;
    params.emitter.pull = pull;
    flow.configure(*backend, params);
    flow.advance(60 * fixed_step);
    double sum = 0;
    for (const auto& [home, now] : std::views::zip(homes, vertices()))
      sum += glm::distance(home.position, now.position);
    return sum / 1000;
  };
  EXPECT_GT(mean_distance_after(0.5, 0), 0.2);
  EXPECT_LT(mean_distance_after(0, 100), 1e-5);
}

}  // namespace
}  // namespace spindrift::test
