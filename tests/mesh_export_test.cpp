// Meshes, maps and packed layers, as the command line writes them.

#include <tiny_gltf.h>

#include "io/mesh.h"
#include "simulations/solid/solid.h"
#include "support/bytes.h"
#include "support/commands.h"
#include "support/noise.h"

namespace spindrift::test {
namespace {

using testing::HasSubstr;

class Glb {
 public:
  explicit Glb(const Path& path) {
    std::string error;
    EXPECT_TRUE(tinygltf::TinyGLTF().LoadBinaryFromFile(&model, &error, nullptr, path.string()))
        << error;
  }

  // Without a name, the triangles.
  template <class Element>
  [[nodiscard]] std::vector<Element> read(const char* attribute = nullptr) const {
    const tinygltf::Primitive& mesh = model.meshes.at(0).primitives.at(0);
    const int accessor = attribute != nullptr ? mesh.attributes.at(attribute) : mesh.indices;
    const tinygltf::BufferView& view =
        model.bufferViews.at(model.accessors.at(accessor).bufferView);
    const auto first = model.buffers.at(0).data.begin() + view.byteOffset;
    return elements_of<Element>(std::string(first, first + view.byteLength));
  }

  tinygltf::Model model;
};

class MeshExports : public RunsCommands {
 protected:
  Samples floats(const char* name) { return elements_of<float>(folder.read(name).substr(128)); }
};

TEST_F(MeshExports, HoldATerrainAlignedWithItsMaps) {
  EXPECT_THAT(save("island -o a.glb --size 129 --for blender --width 64 --maps "
                   "Slope,flow,splat,color,normal,height"),
              HasSubstr("It is 64 m wide"));
  const Glb glb(folder / "a.glb");
  const auto positions = glb.read<glm::vec3>("POSITION");
  const auto normals = glb.read<glm::vec3>("NORMAL");
  const auto coordinates = glb.read<glm::vec2>("TEXCOORD_0");
  const auto heights = read_png_samples(folder / "a-height.png");
  const auto slopes = read_png_samples(folder / "a-slope.png");
  const Image colours = read_png(folder / "a-colour.png");
  const tinygltf::Image& texture = glb.model.images.at(0);
  ASSERT_EQ(positions.size(), 129 * 129);
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const glm::vec2 at(i % 129, i / 129);
    const double height = (heights[i] / 32767.5 - 1) * 360 / 4096 * 64;
    ASSERT_LT(glm::distance(positions[i], {at.x / 2 - 32, height, at.y / 2 - 32}), 1e-3) << i;
    ASSERT_EQ(coordinates[i], (at + 0.5F) / 129.0F);
    ASSERT_NEAR(glm::degrees(std::asin(std::hypot(normals[i].x, normals[i].z))),
                slopes[i] / 65535.0 * 90, 0.02)
        << i;
    ASSERT_EQ(texture.image[4 * i + 1], colours.bytes[3 * ((128 - i / 129) * 129 + i % 129) + 1])
        << i;
  }
  for (const glm::uvec3 corners : glb.read<glm::uvec3>()) {
    const glm::vec3 first = positions[corners.x];
    ASSERT_GT(glm::cross(positions[corners.y] - first, positions[corners.z] - first).y, 0);
  }
  EXPECT_EQ(folder.names().size(), 7);
}

TEST_F(MeshExports, MakeTilesThatMeet) {
  for (const char* scene : {"alps", "range --set terrain.resolution=128"}) {
    save(formatted("{} -o west.glb --size 60 --step 8 --origin 0,5", scene));
    save(formatted("{} -o east.glb --size 60 --step 8 --origin 59,5", scene));
    for (const char* attribute : {"POSITION", "NORMAL"}) {
      const auto west = Glb(folder / "west.glb").read<glm::vec3>(attribute);
      const auto east = Glb(folder / "east.glb").read<glm::vec3>(attribute);
      ASSERT_EQ(west.size(), 81);
      for (std::size_t row = 0; row < 9; ++row)
        EXPECT_EQ(west[9 * row + 8], east[9 * row]) << scene << attribute;
    }
  }
}

TEST_F(MeshExports, WriteAnObjWithItsMaterial) {
  save("alps -o 'my hill.obj' --size 3");
  EXPECT_THAT(folder.names(),
              testing::UnorderedElementsAre("my hill.obj", "my hill.mtl", "my hill-colour.png"));
  EXPECT_THAT(folder.read("my hill.mtl"), HasSubstr("map_Kd my hill-colour.png\n"));
  EXPECT_THAT(folder.read("my hill.obj"),
              testing::AllOf(HasSubstr("mtllib my hill.mtl\n"),
                             testing::EndsWith("f 6/6/6 8/8/8 9/9/9\n")));
}

TEST_F(MeshExports, SayWhatToTellEachEngine) {
  EXPECT_THAT(save("terrain -o a.raw --size 33 --for unity"), HasSubstr("X 4096, Y 760, Z 4096"));
  EXPECT_THAT(save("terrain -o a.exr --size 33 --for godot"),
              HasSubstr("(image, 0, 2.96875), and give its node a scale of 128"));
  EXPECT_THAT(save("terrain -o a.png --size 33 --for unreal --maps normal"),
              HasSubstr("X 12800, Y 12800, Z 148.438"));
  save("terrain -o b.png --size 33 --fit --normals directx");
  EXPECT_EQ(folder.read("a-normal.png"), folder.read("b.png"));
}

TEST_F(MeshExports, PackLayersAsChannels) {
  const std::string scene = "caves --size 6x5x3 --fit -o ";
  save(scene + "a.npy --pack 'hills, 3,ALL'");
  save(scene + "a.dds --pack hills,3,all");
  save(scene + "a.png --pack hills,3,all");
  save(scene + "whole.npy");
  save(scene + "hills.npy --set layer2.state=solo");
  const Samples packed = floats("a.npy");
  const std::string dds = folder.read("a.dds");
  const Image atlas = read_png(folder / "a.png");
  EXPECT_THAT(elements_of<std::uint32_t>(dds.substr(4, 24)),
              testing::ElementsAre(124, 0x80100F, 5, 6, 24, 3));
  ASSERT_EQ(atlas.size, glm::ivec2(12, 10));
  for (std::size_t i = 0; i < 90; ++i) {
    ASSERT_EQ(std::tuple(packed[4 * i], packed[4 * i + 2], packed[4 * i + 3]),
              std::tuple(floats("hills.npy")[i], floats("whole.npy")[i], 1));
    const auto red = static_cast<std::uint8_t>(dds.at(128 + 4 * i));
    ASSERT_NEAR(red, 127.5 * (packed[4 * i] + 1), 0.51);
    ASSERT_EQ(atlas.bytes[3 * ((9 - i / 60 * 5 - i / 6 % 5) * 12 + i / 30 % 2 * 6 + i % 6)], red)
        << i;
  }
}

TEST_F(MeshExports, RefuseWhatCannotBeRightAndWriteNothing) {
  write_file(folder / "a-flow.png", "mine");
  for (const auto& [arguments, cause] : std::initializer_list<std::pair<std::string, std::string>>{
           {"island -o a.glb --size 9000", "2 to 8193 samples"},
           {"island -o a.png --size 5000", "reaches beyond"},
           {"island -o a.png --maps rivers", "one of height, normal"},
           {"island -o a.r16 --for unity", "must end in .raw"},
           {"island -o a.png --pack sea", "there are shape, coast"},
           {"island -o a.png --pack 1,2,3,4,1", "four channels"},
           {"island -o a.glb --maps flow --set layer5.file=a-flow.png", "starts from that file"},
           {"field -o a.png --maps splat", "only a terrain"},
           {"solid -o a.glb --set solid.level=1 --set solid.resolution=16", "nothing is solid"}}) {
    const Process::Result result = try_export(arguments);
    EXPECT_EQ(result.status, 2) << arguments;
    EXPECT_THAT(result.err, HasSubstr(cause));
  }
  EXPECT_THAT(folder.names(), testing::ElementsAre("a-flow.png"));
}

class Solids : public OnEachBackend {
 protected:
  Mesh mesh_of(const Settings& settings) {
    return Mesh::welded(Solid().surface(settings, {})(*backend));
  }
};
TEST_ON_EACH_BACKEND(Solids);

// White noise has every case of a cube beside every other.
TEST_P(Solids, AreWatertight) {
  const Mesh mesh = mesh_of(scene_with("solid", {"solid.resolution=24", "noise.kind=white"}));
  std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> reversed;
  for (const glm::uvec3& corners : mesh.triangles) {
    for (int i = 0; i < 3; ++i) {
      edges.emplace_back(corners[i], corners[(i + 1) % 3]);
      reversed.emplace_back(corners[(i + 1) % 3], corners[i]);
    }
  }
  std::ranges::sort(edges);
  std::ranges::sort(reversed);
  EXPECT_GT(edges.size(), 80'000);
  EXPECT_TRUE(edges == reversed);
  EXPECT_TRUE(std::ranges::adjacent_find(edges) == edges.end());
}

TEST_P(Solids, GiveABallItsVolume) {
  const Mesh mesh =
      mesh_of(scene_with("solid", {"solid.resolution=50", "noise.kind=radial", "noise.size=1.6"}));
  double volume = 0;
  for (const glm::uvec3& corners : mesh.triangles)
    volume += glm::determinant(glm::mat3(mesh.positions[corners.x], mesh.positions[corners.y],
                                         mesh.positions[corners.z])) /
              6;
  EXPECT_NEAR(volume, 4.18879 * std::pow(1.2, 3), 0.03);
}

}  // namespace
}  // namespace spindrift::test
