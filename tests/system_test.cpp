// The operating system's seam. It needs only app/core, so that it is quick to build for Windows.

#include <gmock/gmock.h>

#include <iostream>
#include <random>
#include <thread>

#include "core/error.h"
#include "core/files.h"
#include "core/subprocess.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;
using testing::ThrowsMessage;

// Its path, for the tests that run this program again.
std::string& this_program() {
  static std::string path;
  return path;
}

std::string hex(std::string_view text) {
  std::string digits;
  for (const unsigned char c : text) append(digits, "{:02x}", c);
  return digits + ' ';
}

int act_as_child(std::string_view role, std::span<char*> arguments) {
  if (role == "echo") {
    for (const char* argument : arguments) std::cout << hex(argument);
  } else if (role == "count") {
    // More than a pipe holds must not block it.
    if (!arguments.empty()) std::cout << std::string(3 << 20, '.') << std::flush;
    std::cout << std::distance(std::istreambuf_iterator(std::cin), {});
  } else if (role == "sleep") {
    std::this_thread::sleep_for(std::chrono::hours(1));
  } else {
    std::cerr << "it went wrong\nand more\n";
    return 3;
  }
  return 0;
}

TEST(Subprocesses, GetTheirArgumentsAsTheyAre) {
  std::mt19937 random(1);
  std::vector<std::string> words{this_program(), "--child", "echo"};
  std::string expected;
  for (int i = 0; i < 150; ++i) {
    std::string& word = words.emplace_back();
    for (std::size_t length = random() % 7; length > 0; --length)
      word += "a \"\\\\%^&|'\t;"[random() % 12];
    expected += hex(word);
  }
  Subprocess child(words);
  child.finish();
  EXPECT_EQ(child.messages(), expected);
}

TEST(Subprocesses, ReadAllThatTheyAreSent) {
  Subprocess child({this_program(), "--child", "count"});
  child.write(std::vector(3'000'000, std::byte{'x'}));
  child.finish();
  EXPECT_EQ(child.messages(), "3000000");

  Subprocess talker({this_program(), "--child", "count", "loudly"});
  talker.write(std::vector(3'000'000, std::byte{'x'}));
  talker.finish();
  EXPECT_LE(talker.messages().size(), 2 * Child::longest_messages);
}

TEST(Subprocesses, FailWithTheirOwnWords) {
  Subprocess child({this_program(), "--child", "fail"});
  EXPECT_THAT([&] { child.write(std::vector<std::byte>(16 << 20)); },
              ThrowsMessage<Error>(testing::EndsWith("failed: it went wrong")));
  EXPECT_THAT([] { Subprocess({"no-such-program"}); },
              ThrowsMessage<Error>(HasSubstr("it is not installed")));
}

TEST(Subprocesses, AreKilledUnlessTheyFinish) {
  const auto start = std::chrono::steady_clock::now();
  {
    const Subprocess child({this_program(), "--child", "sleep"});
  }
  EXPECT_LT(std::chrono::steady_clock::now() - start, std::chrono::minutes(30));
}

TEST(System, WritesListsAndReplacesFilesWithLongUnicodeNames) {
  const PrivateFolder top;
  std::vector folders{top.path()};
  for (int depth = 0; depth < 6; ++depth)
    fs::create_directory(
        reachable(folders.emplace_back(folders.back() / ("Höhe 山 🌊" + std::string(60, 'x')))));
  const Path path = folders.back() / "é.txt";
  write_file(path, "first");
  write_file(path, "second\r\n\x1a");
  PendingFile(path).write("never committed");
  EXPECT_EQ(read_file(path, 99), "second\r\n\x1a");
  EXPECT_TRUE(is_same_file(path, folders.back() / "." / "é.txt"));
  std::error_code error;
  EXPECT_THAT(entries_in(folders.back(), error), testing::ElementsAre(path));
  for (; folders.size() > 1; folders.pop_back()) remove_folder(folders.back());
  EXPECT_THAT(entries_in(top.path(), error), testing::IsEmpty());
  EXPECT_FALSE(error);
  entries_in(top.path() / "absent", error);
  EXPECT_EQ(error, std::errc::no_such_file_or_directory);
}

TEST(System, FindsWhatEndedProcessesLeft) {
  const PrivateFolder folder;
  write_file(folder.path() / formatted("left-{}", process_id()), "");
  write_file(folder.path() / "left-2147483644", "");
  EXPECT_TRUE(is_running(process_id()));
  EXPECT_THAT(left_by_ended_processes(folder.path(), "left-", OwnId::running),
              testing::ElementsAre(folder.path() / "left-2147483644"));
}

TEST(System, OpensLibrariesByThisSystemsName) {
  const SharedLibrary library{"libm.so.6", "ucrtbase.dll"};
  EXPECT_EQ(library.find<double(double)>("floor")(2.5), 2);
  EXPECT_THAT([&] { std::ignore = library.find<void()>("absent"); },
              ThrowsMessage<Error>(HasSubstr("absent")));
  EXPECT_THAT([] { SharedLibrary({"libabsent.so", "absent.dll"}); },
              ThrowsMessage<Error>(HasSubstr("is not installed")));
}

TEST(System, DescribesTheMachine) {
  EXPECT_NE(processor_name(), "CPU");
  EXPECT_GT(available_memory(), 1 << 20);
  EXPECT_GT(resident_memory(), 1 << 16);
  EXPECT_GE(time_text("%Y", TimeZone::utc), "2024");
  EXPECT_TRUE(is_folder(cache_folder()));
}

}  // namespace
}  // namespace spindrift

int main(int argc, char** argv) {
  if (argc > 2 && argv[1] == std::string_view("--child"))
    return spindrift::act_as_child(argv[2], std::span(argv, argc).subspan(3));
  spindrift::this_program() = argv[0];
  testing::InitGoogleTest(&argc, argv);
  return RUN_ALL_TESTS();
}
