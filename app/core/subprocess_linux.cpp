#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <thread>
#include <utility>

#include "core/error.h"
#include "core/subprocess.h"
#include "core/text.h"

namespace spindrift {
namespace {

int wait_for(int id) {
  int status = 0;
  while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  return pointers;
}

}  // namespace

// One socket carries its input and its messages. Unlike a pipe, it can break without a signal.
Subprocess::Subprocess(std::vector<std::string> words) : name_(words.front()) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw Error("cannot start {}: {}", name_, std::strerror(errno));
  }
  const std::vector<char*> pointers = pointers_to(words);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    posix_spawn_file_actions_adddup2(&actions, ends[1], stream);
  }
  const int error = posix_spawnp(&id_, name_.c_str(), &actions, nullptr, pointers.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  socket_ = ends[0];
  if (error == 0) return;
  close(socket_);
  throw Error("cannot start {}: {}", name_,
              error == ENOENT ? "it is not installed" : std::strerror(error));
}

Subprocess::~Subprocess() {
  if (id_ != 0) {
    kill(id_, SIGKILL);
    wait_for(id_);
  }
  close(socket_);
}

void Subprocess::write(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent >= 0) {
      bytes = bytes.subspan(sent);
    } else if (errno != EINTR) {
      finish();
      throw Error("{} stopped early", name_);
    }
  }
}

void Subprocess::finish() {
  if (id_ == 0) throw Error("{} has stopped", name_);
  shutdown(socket_, SHUT_WR);
  std::array<char, 4096> piece{};
  for (ssize_t got = 0; (got = read(socket_, piece.data(), piece.size())) != 0;) {
    if (got < 0 && errno != EINTR) break;
    if (got > 0 && messages_.size() < piece.size()) messages_.append(piece.data(), got);
  }
  if (wait_for(std::exchange(id_, 0)) != 0) {
    throw Error("{} failed: {}", name_, printable(split(messages_, '\n').front()));
  }
}

void open_in_editor(const std::filesystem::path& path) {
  const char* visual = std::getenv("VISUAL");
  std::vector<std::string> words;
  for (const std::string_view word : split(visual != nullptr ? visual : "", ' ')) {
    if (!word.empty()) words.emplace_back(word);
  }
  if (words.empty()) words = {"xdg-open"};
  words.push_back(std::filesystem::absolute(path).string());
  pid_t id = 0;
  if (posix_spawnp(&id, words[0].c_str(), nullptr, nullptr, pointers_to(words).data(), environ) !=
      0)
    throw Error("cannot start {}; open {} in your editor", printable(words[0]),
                printable(words.back()));
  std::thread(wait_for, id).detach();
}

}  // namespace spindrift
