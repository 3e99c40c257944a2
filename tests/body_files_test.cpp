// Bodies in and out: files, exports and the library.

#include "simulations/gravity/body_files.h"

#include <rapidcheck.h>

#include "core/binary_file.h"
#include "io/writers.h"
#include "support/backends.h"
#include "support/bodies.h"
#include "support/bytes.h"
#include "support/commands.h"
#include "support/library.h"

namespace spindrift::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Rows = std::vector<std::array<double, 7>>;

Rows rows_of(std::span<const Body> bodies) {
  Rows rows;
  for (const auto& [at, velocity, mass] : bodies)
    rows.push_back({at.x, at.y, at.z, velocity.x, velocity.y, velocity.z, mass});
  return rows;
}

template <class Number>
std::string packed(std::initializer_list<Number> numbers, std::endian order = std::endian::little) {
  std::string bytes;
  for (const Number number : numbers)
    bytes += bytes_of(in_order(std::bit_cast<std::array<char, sizeof number>>(number), order));
  return bytes;
}

std::string npy_of(const std::string& fields, const std::string& data) {
  return std::string("\x93NUMPY\x01\x00", 8) +
         packed<std::uint16_t>({static_cast<std::uint16_t>(fields.size())}) + fields + data;
}

class BodyFiles : public RunsCommands {
 protected:
  Rows read(const char* name, const std::string& contents) {
    write_file(folder / name, contents);
    return rows_of(read_bodies(folder / name).bodies);
  }
  void expect_refused(const char* name, const std::string& contents, const std::string& words) {
    EXPECT_THAT([&] { read(name, contents); }, fails_with(words)) << contents;
  }
  Rows exported(const std::string& arguments, const char* name) {
    save(arguments + " -o " + name);
    return rows_of(read_bodies(folder / name).bodies);
  }

  const Rows two{{1, 2, 3, 4, 5, 6, 7}, {-0.5, 0, 0, 0, 0, 0.25, 0}};
  const std::string header = "x,y,z,vx,vy,vz,mass\n";
};

TEST_F(BodyFiles, ReadCsvAsSpreadsheetsAndNumPySaveIt) {
  for (const std::string& text :
       {header + "1,2,3,4,5,6,7\n-0.5,0,0,0,0,0.25,0",
        std::string(
            "\xEF\xBB\xBFMy cluster\r\n\r\nMass;X;Y;Z;VX;VY;VZ;Name\r\n7;1;2;3;4;5;6;\"a; b\"\r\n"
            ";;;;;;;\r\n0;-0,5;0;0;0;0;2,5E-01;c\r\nTotal;0,5;2;3;4;5;6,25;\r\n"),
        std::string(
            "# x\ty\tz\tvx\tvy\tvz\tmass\n+1\t2\t3\t4\t5\t6\t7e0\n-.5\t0\t0\t0\t0\t.25\t0\n")}) {
    EXPECT_EQ(read("a.CSV", text), two) << text;
  }
}

TEST_F(BodyFiles, RefuseABadRowByItsLine) {
  const std::string good = header + "1,2,3,4,5,6,7\n";
  expect_refused("a.csv", good + "1,2,3,4,5,6,-1\n", "line 3: its mass is -1");
  expect_refused("a.csv", good + "\n1,nan,3,4,5,6,7\n", "line 4: y is 'nan'");
  expect_refused("a.csv", good + "1,2,3,1e999,5,6,7\n", "line 3: vx is '1e999'");
  expect_refused("a.csv", good + "1,,3,4,5,6,7\n", "line 3: y is ''");
  expect_refused("a.csv", good + "1,2,3\n", "line 3: the row is not whole");
  expect_refused("a.csv", "x,y,z,mass\n1,2,3,4\n", "no column named vx");
  expect_refused("a.csv", "1,2,3,4,5,6,7\n", "no line that names the columns");
  expect_refused("a.csv", header, "has no bodies");
}

TEST_F(BodyFiles, ReadNumPyArraysOfEitherTypeOrderAndLayout) {
  const std::string floats = packed<float>({1, 2, 3, 4, 5, 6, 7, -0.5, 0, 0, 0, 0, 0.25, 0});
  const std::string plain = npy_header(std::array{2U, 7U});
  EXPECT_EQ(read("a.npy", plain + floats), two);
  EXPECT_EQ(read("a.npy", npy_of("{'descr': '>f8', 'fortran_order': True, 'shape': (2, 7), }\n",
                                 packed<double>({1, -0.5, 2, 0, 3, 0, 4, 0, 5, 0, 6, 0.25, 7, 0},
                                                std::endian::big))),
            two);
  expect_refused("a.npy", npy_header(std::array{7U, 2U}) + floats, "its shape is (7,2)");
  expect_refused("a.npy", plain + floats.substr(4), "cut short");
  expect_refused("a.npy", npy_header(std::array{1U << 30, 7U}), "more than 64M bodies");
  expect_refused("a.npy", plain + floats.substr(0, 52) + packed<float>({-1}), "row 1: its mass");
  expect_refused("a.npy", npy_of("{'descr': '<i8', 'shape': (2, 7)}", floats), "it holds '<i8'");
}

TEST_F(BodyFiles, ReadTipsyInEitherByteOrderWithOrWithoutPadding) {
  for (const std::endian order : {std::endian::little, std::endian::big}) {
    const std::string head = packed<double>({0}) + packed<int>({2, 3, 1, 0, 1}, order);
    const std::string bodies = packed<float>(
        {7, 1, 2, 3, 4, 5, 6, 9, 9, 9, 9, 9, 0, -0.5, 0, 0, 0, 0, 0.25, 9, 9, 9, 9}, order);
    EXPECT_EQ(read("snapshot.00100", head + bodies), two);
    EXPECT_EQ(read("a.std", std::string(head).append(4, 0).append(bodies)), two);
    expect_refused("a.std", head + bodies.substr(8), "calls for 92 bytes");
  }
  expect_refused("a.dat", header + "1,2,3,4,5,6,7\n", "not a tipsy file");
}

TEST_F(BodyFiles, AreReadOrRefusedWhateverIsDamaged) {
  const std::array names{"a.csv", "a.npy", "a.tipsy"};
  for (const char* name : names) exported("antennae --set particles.count=9", name);
  EXPECT_TRUE(rc::check([&] {
    const std::string name = *rc::gen::elementOf(names);
    std::string bytes = folder.read(name);
    for (int i = 0; i < 3; ++i)
      bytes.at(*rc::gen::inRange<std::size_t>(0, 140)) = *rc::gen::arbitrary<char>();
    write_file(folder / ("b" + name), bytes);
    try {
      for (const Body& body : read_bodies(folder / ("b" + name)).bodies) RC_ASSERT(!fault_in(body));
    } catch (const InputError& error) {
      RC_ASSERT(std::string_view(error.what()).contains(name));
    }
  }));
}

TEST_F(BodyFiles, LetARunGoOnFromItsOwnExport) {
  const std::string scene = "spiral --set particles.count=5000 --set galaxy.halo=0.75";
  const Rows unbroken = exported(scene + " --frames 20", "whole.npy");
  for (const char* name : {"half.npy", "half.csv", "half.tipsy"}) {
    exported(scene + " --frames 10", name);
    const Rows continued =
        exported(formatted("{} --set particles.file={} --frames 10", scene, name), "rest.npy");
    ASSERT_EQ(continued.size(), unbroken.size());
    int strays = 0;
    for (std::size_t i = 0; i < unbroken.size(); ++i) {
      strays += std::abs(continued[i][0] - unbroken[i][0]) > 1e-4 ? 1 : 0;
      EXPECT_EQ(continued[i][6], unbroken[i][6]);
    }
    EXPECT_LT(strays, 50) << name;
  }
  EXPECT_EQ(read_bodies(folder / "half.tipsy").components[1].end, 1250) << "the halo is dark";
}

// Floats would put both bodies at one place, and could not hold their mass.
TEST_F(BodyFiles, KeepTheirDigitsFarFromTheOriginAndInLargeUnits) {
  const Rows far = read("far.csv", header + "1e15,0,0,0,0,0,1e41\n1000000000000002,0,0,1,0,0,0\n");
  const std::string scene = "gravity --set particles.file=far.csv --set gravity.constant=0";
  for (const char* name : {"a.csv", "a.npy"}) {
    const Rows moved = exported(scene + " --set gravity.step=0.25 --frames 4", name);
    EXPECT_EQ(moved.at(1)[0] - moved[0][0], 3) << name;
    EXPECT_NEAR(moved[0][6] / far[0][6], 1, 1e-7) << name;
  }
  EXPECT_THAT(try_export(scene + " -o a.tipsy").err, HasSubstr("export .npy or .csv"));
  EXPECT_THAT(try_export(scene + " -o far.csv").err, HasSubstr("the scene starts from that file"));
}

TEST_F(BodyFiles, ExportTheAttributesThatAreAskedForInOrder) {
  read("two.csv", header + "0,0,0,0,0,0,8\n2,0,0,0,1,0,0\n");
  const std::string scene = "two.csv --set gravity.softening=0 --set view.palette=grey";
  save(scene + " --attributes 'ID, mass,velocity' -o a.csv");
  EXPECT_EQ(folder.read("a.csv"), "id,mass,vx,vy,vz\n0,8,0,0,0\n1,0,0,1,0\n");

  save(scene + " --attributes acceleration,colour -o a.npy");
  const std::vector cells = elements_of<float>(folder.read("a.npy").substr(128));
  EXPECT_NEAR(cells.at(6), -2, 1e-6);
  EXPECT_NEAR(cells.at(11), 0.65, 0.01);

  save("flow --set particles.count=5 --attributes colour,age,id -o a.ply");
  const std::string ply = folder.read("a.ply");
  EXPECT_THAT(ply, HasSubstr("uchar blue\nproperty float age\nproperty uint id\nend_header\n"));
  EXPECT_TRUE(ply.ends_with(packed<int>({4})));
  EXPECT_THAT(try_export("flow --attributes mass -o a.csv").err,
              HasSubstr("velocity, age, colour, id"));
}

TEST_F(BodyFiles, AreSteppedReadAndWrittenThroughTheLibrary) {
  read("two.csv", header + "0,0,0,0,0,0,8\n2,0,0,0,1,0,0\n");
  const BackendHandle backend = open_library(BackendKind::cpu);
  const SceneHandle scene = load(backend, "gravity");
  check(spindrift_set(scene.get(), "particles.file", (folder / "two.csv").string().c_str()));
  check(spindrift_set(scene.get(), "gravity.softening", "0"));
  EXPECT_THAT(read_attribute(scene, "mass", 1), ElementsAre(8, 0));
  EXPECT_EQ(write_attribute(scene, "mass", {-1, 0}), SPINDRIFT_BAD_INPUT);
  EXPECT_EQ(write_attribute(scene, "acceleration", Samples(6)), SPINDRIFT_BAD_INPUT);

  check(write_attribute(scene, "position", {0, 0, 0, 1e12, 0, 0}));
  check(write_attribute(scene, "mass", {3e24, 0}));
  EXPECT_NEAR(read_attribute(scene, "acceleration", 3).at(3), -3, 1e-5);
  check(spindrift_particles_step(scene.get(), 1));
  EXPECT_NEAR(read_attribute(scene, "velocity", 3).at(3), -3 * 60 * 0.008, 1e-4);
}

}  // namespace
}  // namespace spindrift::test
